# Takes the dependencies from the system, in place of a Conan remote. The versions are Debian 12's.
include(default)

[settings]
compiler.cppstd=23

[platform_requires]
cli11/2.1.2
cmark/0.30.2
expat/2.5.0
fmt/9.1.0
libcsv/3.0.3
libcurl/7.88.1
libxlsxwriter/1.1.4
minizip/1.2.8
nlohmann_json/3.11.2
pcre2/10.42
sqlite3/3.40.1
utf8proc/2.8.0

[conf]
tools.cmake.cmaketoolchain:generator=Ninja

import os
import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy, load


class Jevcore(ConanFile):
    name = "jevcore"
    description = "Typed judgments from TypeSafe's Jev model: an MCP server and a C++ library"
    license = "Apache-2.0"
    package_type = "static-library"
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "PkgConfigDeps"
    default_options = {
        "fmt/*:header_only": True,
        "libcurl/*:with_nghttp2": True,
        "pcre2/*:support_jit": True,
    }

    @property
    def _checkout(self) -> str:
        return os.path.dirname(self.recipe_folder)

    def set_version(self) -> None:
        project = load(self, os.path.join(self._checkout, "CMakeLists.txt"))
        (self.version,) = re.findall(r"^ +VERSION (\S+)$", project, re.MULTILINE)

    def export_sources(self) -> None:
        for name in "CMakeLists.txt", "LICENSE":
            copy(self, name, self._checkout, self.export_sources_folder, excludes="*/*")
        for name in "include", "protocol", "src":
            copy(
                self,
                "*",
                os.path.join(self._checkout, name),
                os.path.join(self.export_sources_folder, name),
            )

    def requirements(self) -> None:
        self.requires("libcurl/[>=7.87 <9]")
        self.requires("pcre2/[>=10.42 <11]")
        self.requires("sqlite3/[>=3.35 <4]")
        self.requires("libcsv/[>=3.0.3 <4]")
        self.requires("utf8proc/[>=2.8 <3]")
        self.requires("cmark/[>=0.30 <1]")
        self.requires("expat/[>=2.5 <3]")
        self.requires("minizip/[>=1.2.8 <2]")
        self.requires("libxlsxwriter/[>=1.1.4 <2]")
        if self.settings.os == "Windows":
            self.requires("libiconv/[>=1.17 <2]")
        # Compiled in, and absent from the public headers.
        self.requires("cli11/[>=2.1 <3]", visible=False)
        self.requires("fmt/[>=9 <12]", visible=False)
        self.requires("nlohmann_json/[>=3.11 <4]", visible=False)

    def validate(self) -> None:
        check_min_cppstd(self, 23)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["CMAKE_UNITY_BUILD"] = True
        toolchain.cache_variables["CMAKE_UNITY_BUILD_BATCH_SIZE"] = "0"
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self) -> None:
        # The installed CMake package knows the modules' link order.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/jevcore"]

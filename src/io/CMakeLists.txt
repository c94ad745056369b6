jevcore_module(
  io
  ca_store.cpp
  curl_client.cpp
  file_access.cpp
  file_walk.cpp
  git_ignores.cpp
  inbox.cpp
  stream_reader.cpp
  text_file.cpp
  url.cpp
  worker.cpp)
target_sources(jevcore_io PRIVATE $<IF:$<PLATFORM_ID:Windows>,os_windows.cpp,os_posix.cpp>)
target_link_libraries(jevcore_io PUBLIC jevcore_base PRIVATE CURL::libcurl Threads::Threads)

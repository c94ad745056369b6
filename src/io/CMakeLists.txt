jevcore_module(
  io
  ca_store.cpp
  curl_client.cpp
  file_access.cpp
  file_walk.cpp
  git_ignores.cpp
  inbox.cpp
  text_file.cpp
  url.cpp
  worker.cpp)
if(WIN32)
  target_sources(jevcore_io PRIVATE os_windows.cpp os_windows_files.cpp os_windows_programs.cpp
                                    stream_reader_windows.cpp)
else()
  target_sources(jevcore_io PRIVATE os_posix.cpp stream_reader_posix.cpp)
endif()
target_link_libraries(jevcore_io PUBLIC jevcore_base PRIVATE CURL::libcurl Threads::Threads)

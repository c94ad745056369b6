jevcore_module(store)
target_link_libraries(jevcore_store PUBLIC jevcore_io jevcore_schedule PRIVATE SQLite::SQLite3)

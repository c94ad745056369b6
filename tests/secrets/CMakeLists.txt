jevcore_test(secrets unit hostile.cpp manual_test.cpp names_test.cpp recipe.cpp rules_test.cpp
             scanner_test.cpp)
target_link_libraries(secrets_test PRIVATE jevcore_secrets)

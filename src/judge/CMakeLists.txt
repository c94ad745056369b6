jevcore_module(
  judge
  answer.cpp
  ask_plan.cpp
  call_record.cpp
  check_plan.cpp
  gate_plan.cpp
  names.cpp
  question.cpp
  rank_plan.cpp
  reply_cache.cpp
  retry_policy.cpp
  rules.cpp
  scheduler.cpp
  verdict.cpp)
target_link_libraries(jevcore_judge PUBLIC jevcore_provider)

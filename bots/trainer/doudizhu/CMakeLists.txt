# Built only on request, and for this processor: the networks' code is compiled again here, with
# the fast arithmetic that a bot must not use.
set(networks belief features mind net table)
list(TRANSFORM networks REPLACE "(.+)" "../../search/doudizhu_\\1.c")
add_executable(train_doudizhu EXCLUDE_FROM_ALL
  main.c learner.c self_play.c ${networks} ../../planner/doudizhu_plan.c)
set_target_properties(train_doudizhu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(train_doudizhu PRIVATE -march=native -ffast-math -ffp-contract=fast)
target_link_options(train_doudizhu PRIVATE -ffast-math)
target_link_libraries(train_doudizhu PRIVATE leitai_engine leitai_warnings m)

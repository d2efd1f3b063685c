# Built only on request, and for this processor, so the bot's code is compiled again here. None of
# these flags changes a result.
file(GLOB bot CONFIGURE_DEPENDS ../../builtin/tractor_cards.c ../../planner/tractor_*.c)
add_executable(train_tractor EXCLUDE_FROM_ALL main.c episode.c learner.c ${bot}
  ../../search/tractor_net.c ../../search/tractor_policy.c ../../search/tractor_value.c)
set_target_properties(train_tractor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(train_tractor PRIVATE -march=native -fno-math-errno -fno-trapping-math)
target_link_libraries(train_tractor PRIVATE leitai_engine leitai_warnings m)

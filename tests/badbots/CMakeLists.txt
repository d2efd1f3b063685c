# Bots that misbehave on purpose. They are built as a stranger would build them: with no sanitizer,
# which would catch their crimes before Leitai could.
function(build_as_stranger target)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  target_link_libraries(${target} PRIVATE leitai_header leitai_warnings)
endfunction()

function(add_bad_plugin name source)
  add_library(badbot_${name} MODULE ${source})
  set_target_properties(badbot_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/badbots)
  target_compile_definitions(badbot_${name} PRIVATE ${ARGN})
  build_as_stranger(badbot_${name})
endfunction()

add_bad_plugin(misbehave misbehave.c MANY_TABLES=0)
add_bad_plugin(misbehave_many misbehave.c MANY_TABLES=1)
add_bad_plugin(remember remember.c)
add_bad_plugin(trespass trespass.c)
foreach(flaw IN ITEMS no_entry null_entry wrong_abi no_decide too_short oldest newer tractor_only
                      standard_only)
  add_bad_plugin(${flaw} flawed.c FLAW_${flaw})
endforeach()

add_executable(badbot_trespass_program trespass.c first_legal.c)
set_target_properties(badbot_trespass_program PROPERTIES
  OUTPUT_NAME trespass RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/badbots)
build_as_stranger(badbot_trespass_program)

add_executable(badbot_without without.c)
set_target_properties(badbot_without PROPERTIES
  OUTPUT_NAME without RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/badbots)
target_link_libraries(badbot_without PRIVATE PkgConfig::SECCOMP)
build_as_stranger(badbot_without)

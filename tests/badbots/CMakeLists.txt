# Bots that misbehave on purpose. They are built as a stranger would build them: with no sanitizer,
# which would catch their crimes before Leitai could.
function(add_bad_plugin name source)
  add_library(badbot_${name} MODULE ${source})
  set_target_properties(badbot_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/badbots)
  target_compile_definitions(badbot_${name} PRIVATE ${ARGN})
  target_compile_options(badbot_${name} PRIVATE -fno-sanitize=all)
  target_link_options(badbot_${name} PRIVATE -fno-sanitize=all)
  target_link_libraries(badbot_${name} PRIVATE leitai_header leitai_warnings)
endfunction()

add_bad_plugin(misbehave misbehave.c MANY_TABLES=0)
add_bad_plugin(misbehave_many misbehave.c MANY_TABLES=1)

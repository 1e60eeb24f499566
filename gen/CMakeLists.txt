lift_add_layer(gen/model USES support LINKS PkgConfig::XXHASH)
# A test links its own definitions in place of this object.
set_source_files_properties(model/instruction_set.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
lift_add_layer(gen/text USES gen/model)
lift_add_layer(gen/families USES gen/model)
lift_add_layer(gen/search USES gen/families)
lift_add_layer(gen/catalogue USES gen/search)
lift_add_vector_sources(gen_model model/vector)
lift_add_vector_sources(gen_text text/vector)

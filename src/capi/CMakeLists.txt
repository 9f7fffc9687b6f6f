cairnway_add_layer(capi PLUMBING LAYERS ${CAIRNWAY_ENGINE_LAYERS})
target_compile_definitions(cairnway_capi PRIVATE CAIRNWAY_VERSION="${PROJECT_VERSION}")
cairnway_add_shared_c_library(c cairnway capi)
cairnway_add_static_c_library(c_static cairnway ${CAIRNWAY_ENGINE_LAYERS} capi)

cairnway_add_layer(capi_files EXCEPTIONS PLUMBING LAYERS ${CAIRNWAY_ENGINE_LAYERS} capi bake io protocol)
cairnway_add_shared_c_library(c_files cairnway_files capi_files cairnway_c)

cairnway_find_package(io ZLIB REQUIRED)
cairnway_find_package(io fmt REQUIRED)
cairnway_find_package(io simdjson REQUIRED)
cairnway_add_layer(io EXCEPTIONS LAYERS ${CAIRNWAY_ENGINE_LAYERS}
                   LIBRARIES ZLIB::ZLIB fmt::fmt simdjson::simdjson)

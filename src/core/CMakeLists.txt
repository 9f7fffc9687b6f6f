cairnway_find_package(core Threads REQUIRED)
cairnway_add_layer(core LIBRARIES Threads::Threads)

find_package(Threads REQUIRED)
cairnway_add_layer(core LIBRARIES Threads::Threads)

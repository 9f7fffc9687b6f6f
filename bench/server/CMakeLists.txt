# The yardstick of main.py: a minimal Beast server that answers a constant.
if(TARGET cairnway_server)
  find_package(Boost CONFIG REQUIRED)
  find_package(Threads REQUIRED)
  cairnway_add_benchmark(Boost::headers Threads::Threads)
  target_compile_definitions(bench_server PRIVATE
                             BOOST_ASIO_DISABLE_CO_AWAIT BOOST_ASIO_DISABLE_CONCEPTS)
endif()

# Builds for glibc 2.28, with the libraries that ./run package installs in LOWERDECK_PORTABLE.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LOWERDECK_PORTABLE)
set(CMAKE_C_COMPILER "${LOWERDECK_PORTABLE}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${LOWERDECK_PORTABLE}/bin/x86_64-conda-linux-gnu-g++")
set(CMAKE_PREFIX_PATH "${LOWERDECK_PORTABLE}")
set(CMAKE_CXX_FLAGS_INIT "-isystem ${LOWERDECK_PORTABLE}/include")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${LOWERDECK_PORTABLE}/lib -Wl,-rpath-link,${LOWERDECK_PORTABLE}/lib")
set(ENV{PKG_CONFIG_LIBDIR} "${LOWERDECK_PORTABLE}/lib/pkgconfig:${LOWERDECK_PORTABLE}/share/pkgconfig")
set(wxWidgets_CONFIG_EXECUTABLE "${LOWERDECK_PORTABLE}/bin/wx-config" CACHE FILEPATH "")
set(LRELEASE "${LOWERDECK_PORTABLE}/lib/qt6/bin/lrelease" CACHE FILEPATH "")
set(system_libraries "${LOWERDECK_PORTABLE}/lib")

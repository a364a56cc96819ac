# libperfkit-c, the C ABI.

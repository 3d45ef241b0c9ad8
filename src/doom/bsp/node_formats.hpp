#pragma once

#include "doom/bsp/nodes.hpp"

namespace sectorkit::doom {

// These throw InputError for damaged data. They check neither linedefs nor children.

/// From NODES, SSECTORS and SEGS, in vanilla or DeePBSP format.
[[nodiscard]] Nodes read_classic_nodes(const Level& level);

/// From the GL_ lumps, versions 1 to 5.
[[nodiscard]] Nodes read_gl_nodes(const Level& level);

/// `format` is "NOD", "GLN", "GL2" or "GL3", and `data` is what follows it, unpacked.
[[nodiscard]] Nodes read_extended_nodes(const Level& level, std::string_view format,
                                        const Blob& data);

}  // namespace sectorkit::doom

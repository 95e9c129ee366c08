#pragma once

#include <optional>
#include <string_view>

namespace otherwords {

[[nodiscard]] bool is_loopback_name(std::string_view host);

// Any web page can make a browser send requests to this machine. Refuses those that come from another page
// (a foreign Origin) or through a name that merely resolves to loopback (a foreign Host). The port is not
// compared with ours, so that forwarding one works.
void refuse_foreign_request(std::string_view host_header, std::optional<std::string_view> origin_header);

}  // namespace otherwords

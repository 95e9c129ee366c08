#pragma once

#include <string>
#include <string_view>

#include "server/replies.h"

namespace otherwords {

[[nodiscard]] bool is_loopback_name(std::string_view host);

// Who may use the server.
//
// Any web page can make a browser send requests to this machine, so those from another page (a foreign
// Origin) are refused. So are those through a name that merely resolves to loopback (a foreign Host), unless
// there is a token, which such a page cannot know.
class Access {
 public:
  // Beyond loopback there is always a token: OTHERWORDS_TOKEN, or a random one.
  explicit Access(const std::string& host);

  [[nodiscard]] const std::string& token() const { return token_; }

  // Throws a refusal. Returns true if it has replied, by trading the token in the URL for a cookie.
  bool screen(const httplib::Request& request, httplib::Response& response) const;

 private:
  [[nodiscard]] bool is_token(std::string_view given) const;

  std::string token_;
};

}  // namespace otherwords

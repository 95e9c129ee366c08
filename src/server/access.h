#pragma once

#include <string>
#include <string_view>

#include "server/routes.h"

namespace otherwords {

[[nodiscard]] bool is_loopback_name(std::string_view host);

// Who may use the server: whoever has its token, and on loopback the account that started it.
//
// Any web page can make the owner's browser send requests to this machine, so those from another page (a
// foreign Origin) are refused. So are those through a name that merely resolves to loopback (a foreign Host),
// unless they have the token, which such a page cannot know.
class Access {
 public:
  // The token is OTHERWORDS_TOKEN, or a random one.
  explicit Access(const std::string& host);

  // False beyond loopback, with a chosen token, and where the system cannot tell who connected.
  [[nodiscard]] bool knows_owner() const { return knows_owner_; }
  [[nodiscard]] const std::string& token() const { return token_; }

  // Throws a refusal. Returns true if it has replied, by trading the token in the URL for a cookie.
  bool screen(const httplib::Request& request, httplib::Response& response) const;

 private:
  [[nodiscard]] bool is_token(std::string_view given) const;
  [[nodiscard]] bool carries_token(const httplib::Request& request) const;

  std::string token_;
  bool knows_owner_ = false;
};

}  // namespace otherwords

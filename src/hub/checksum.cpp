#include "hub/checksum.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <fstream>
#include <memory>
#include <vector>

namespace otherwords::hub {
namespace {

constexpr std::size_t sha256_chars = 64;
constexpr std::size_t sha1_chars = 40;
constexpr std::streamsize block_bytes = std::streamsize{1} << 20;

std::string hex_digest(const EVP_MD* algorithm, const std::string& preamble,
                       const std::filesystem::path& path, const Monitor& monitor) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (!context || EVP_DigestInit_ex(context.get(), algorithm, nullptr) != 1) {
    throw Error(ErrorCode::failed, "OpenSSL cannot compute a download's checksum; check its configuration.");
  }
  EVP_DigestUpdate(context.get(), preamble.data(), preamble.size());

  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(block_bytes);
  while (file) {
    monitor.throw_if_stopped();
    file.read(block.data(), block_bytes);
    EVP_DigestUpdate(context.get(), block.data(), static_cast<std::size_t>(file.gcount()));
  }

  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned int digest_bytes = 0;
  EVP_DigestFinal_ex(context.get(), digest.data(), &digest_bytes);
  return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + digest_bytes, ""));
}

}  // namespace

bool has_content_of(const std::filesystem::path& path, const RemoteFile& file, const Monitor& monitor) {
  std::error_code error;
  if (std::filesystem::file_size(path, error) != file.size_bytes || error) return false;
  if (!is_lowercase_hex(file.etag)) return true;
  if (file.etag.size() == sha256_chars) return hex_digest(EVP_sha256(), "", path, monitor) == file.etag;
  if (file.etag.size() == sha1_chars) {
    const std::string git_header = fmt::format("blob {}", file.size_bytes) + '\0';
    return hex_digest(EVP_sha1(), git_header, path, monitor) == file.etag;
  }
  return true;
}

}  // namespace otherwords::hub

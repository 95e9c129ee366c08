#include "tree/word_plane.h"

#include <Eigen/Core>
#include <algorithm>

namespace otherwords {
namespace {

double along(std::span<const float> vector, std::span<const float> axis) {
  const Eigen::Map<const Eigen::VectorXf> word(vector.data(), std::ssize(vector));
  const Eigen::Map<const Eigen::VectorXf> direction(axis.data(), std::ssize(axis));
  return word.normalized().dot(direction);
}

// By power iteration, since all of a 4,096-wide table's components would take minutes. Takes it out of the
// rows.
Eigen::VectorXf take_principal_axis(Eigen::MatrixXf& rows) {
  constexpr int iterations = 120;
  Eigen::VectorXf axis = rows.row(0).normalized();
  for (int i = 0; i < iterations; ++i) {
    const Eigen::VectorXf scores = rows * axis;
    axis = (rows.transpose() * scores).normalized();
  }
  const Eigen::VectorXf scores = rows * axis;
  rows.noalias() -= scores * axis.transpose();
  return axis;
}

}  // namespace

WordPlane::WordPlane(const std::vector<std::vector<float>>& reference) {
  Eigen::MatrixXf rows(std::ssize(reference), std::ssize(reference.front()));
  for (Eigen::Index row = 0; row < rows.rows(); ++row) {
    rows.row(row) = Eigen::Map<const Eigen::VectorXf>(reference[row].data(), rows.cols()).normalized();
  }
  const Eigen::RowVectorXf mean = rows.colwise().mean();
  rows.rowwise() -= mean;
  // With GPT-2, the second and third components keep related words closer together than the first and second.
  take_principal_axis(rows);
  while (axes_.size() < 2) {
    const Eigen::VectorXf axis = take_principal_axis(rows);
    axes_.emplace_back(axis.begin(), axis.end());
    std::vector<double>& places = sorted_reference_.emplace_back();
    for (const std::vector<float>& word : reference) places.push_back(along(word, axes_.back()));
    std::ranges::sort(places);
  }
}

double WordPlane::place(std::span<const float> vector, std::size_t axis) const {
  const std::vector<double>& places = sorted_reference_[axis];
  const auto below = std::ranges::lower_bound(places, along(vector, axes_[axis])) - places.begin();
  return (2 * static_cast<double>(below) / static_cast<double>(places.size())) - 1;
}

}  // namespace otherwords

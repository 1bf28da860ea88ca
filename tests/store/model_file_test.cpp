#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "nerode/store/model_file.hpp"
#include "support/samples.hpp"

namespace nerode::testing {
namespace {

TEST(ModelFile, EveryMethodsModelComesBack) {
  Random random(1, "model file");
  const Alphabet alphabet({"go", "stop"});
  const Strings strings = all_strings(2, 3);
  std::vector<Label> labels(strings.size());
  for (std::size_t row = 0; row < strings.size(); ++row)
    labels[row] = label_of(strings[row].size() % 2 == 0);
  const Sample train(alphabet, strings, labels);
  const Sample test(Alphabet({"a", "go", "stop"}), random_strings(300, 3, 0, 6, random));
  const std::string path = ::testing::TempDir() + std::to_string(getpid()) + "model.h5";
  for (const Method& method : methods()) {
    SCOPED_TRACE(method.name);
    const Model model = learn(method, train, {}, Context{.seed = 5}.limited_to(5));
    save_model(model, path, true);
    const Model loaded = load_model(path);
    EXPECT_EQ(loaded.describe(), model.describe());
    EXPECT_EQ(loaded.classify(test), model.classify(test));
    if (const Svm* svm = std::get_if<Svm>(&model.classifier)) {
      EXPECT_EQ(std::get<Svm>(loaded.classifier).decision_values(test), svm->decision_values(test));
    } else if (const Net* net = std::get_if<Net>(&model.classifier)) {
      EXPECT_EQ(std::get<Net>(loaded.classifier), *net);
    }
    EXPECT_THROW(save_model(model, path, false), InputError);
  }
  for (const Model& bare : {Model(), Model{.classifier = Svm{.biases = {1}}}}) {
    save_model(bare, path, true);
    EXPECT_EQ(load_model(path).classify(test), bare.classify(test));
  }
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace nerode::testing

#include "formats/dot_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

namespace nerode {
namespace {

/// Splits DOT into identifiers and punctuation.
class DotLexer {
 public:
  DotLexer(const Text& text, std::deque<std::string>& rewritten)
      : text_(text), rest_(text.contents()), rewritten_(rewritten) {
    advance();
  }

  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] bool at_end() const { return kind_ == Kind::end; }
  [[nodiscard]] bool at_identifier() const { return kind_ == Kind::bare || kind_ == Kind::quoted; }

  /// Takes the punctuation or keyword if it is next.
  bool take(std::string_view lower_case) {
    if (kind_ == Kind::quoted || !equal_in_any_case(token_, lower_case)) return false;
    advance();
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail_expecting(fmt::format("'{}'", token));
  }

  std::string_view take_identifier() {
    if (!at_identifier()) fail_expecting("a name");
    const std::string_view first = token_;
    advance();
    if (!take("+")) return first;
    std::string& joined = rewritten_.emplace_back(first);
    do {
      if (kind_ != Kind::quoted) fail_expecting("a quoted string");
      joined += token_;
      advance();
    } while (take("+"));
    return joined;
  }

  [[noreturn]] void fail_expecting(std::string_view what) const {
    text_.fail(line_, fmt::format("expected {} in this DOT file, and found {}", what,
                                  at_end() ? "its end" : quoted_excerpt(token_)));
  }

 private:
  enum class Kind { end, punctuation, bare, quoted };

  static bool is_name_character(unsigned char byte) {
    return byte >= 0x80 || byte == '_' || byte == '.' || (byte >= '0' && byte <= '9') ||
           ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
  }

  std::string_view consume(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += std::ranges::count(taken, '\n');
    return taken;
  }

  void skip_spaces_and_comments() {
    while (!rest_.empty()) {
      if (is_blank(rest_.front()) || rest_.front() == '\n') {
        consume(1);
      } else if (rest_.starts_with("//") || rest_.starts_with('#')) {
        consume(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        const std::size_t close = rest_.find("*/", 2);
        if (close == std::string_view::npos) text_.fail(line_, "this comment never ends");
        consume(close + 2);
      } else {
        return;
      }
    }
  }

  std::string_view consume_quoted() {
    std::size_t close = 1;
    while (close < rest_.size() && rest_[close] != '"') close += rest_[close] == '\\' ? 2 : 1;
    if (close >= rest_.size()) text_.fail(line_, "this quoted string never ends");
    const std::string_view inside = consume(close + 1).substr(1, close - 1);
    if (!inside.contains('\\')) return inside;
    std::string& undone = rewritten_.emplace_back();
    for (std::size_t at = 0; at < inside.size(); ++at) {
      if (inside[at] == '\\') {
        if (inside[++at] == '\n') continue;
        if (inside[at] != '"') undone += '\\';
      }
      undone += inside[at];
    }
    return undone;
  }

  std::string_view consume_html() {
    std::size_t close = 1;
    for (std::size_t depth = 1; depth > 0; ++close) {
      if (close == rest_.size()) text_.fail(line_, "this <...> string never ends");
      if (rest_[close] == '<') ++depth;
      if (rest_[close] == '>') --depth;
    }
    return consume(close).substr(1, close - 2);
  }

  void advance() {
    skip_spaces_and_comments();
    const bool arrow = rest_.starts_with("->") || rest_.starts_with("--");
    if (rest_.empty()) {
      kind_ = Kind::end;
      token_ = {};
    } else if (rest_.front() == '"' || rest_.front() == '<') {
      kind_ = Kind::quoted;
      token_ = rest_.front() == '"' ? consume_quoted() : consume_html();
    } else if (!arrow && (rest_.front() == '-' || is_name_character(rest_.front()))) {
      kind_ = Kind::bare;
      token_ = consume(std::find_if_not(rest_.begin() + 1, rest_.end(), is_name_character) -
                       rest_.begin());
    } else {
      kind_ = Kind::punctuation;
      token_ = consume(arrow ? 2 : 1);
    }
  }

  const Text& text_;
  std::string_view rest_;
  std::deque<std::string>& rewritten_;
  Kind kind_ = Kind::end;
  std::string_view token_;
  std::size_t line_ = 1;
};

/// Subgraphs go on a stack of our own, so that no nesting can overflow the call stack.
class DotParser {
 public:
  DotParser(const Text& text, DotGraph& graph) : lexer_(text, graph.rewritten), graph_(graph) {}

  void parse() {
    lexer_.take("strict");
    lexer_.expect("digraph");
    open_scope();
    while (!scopes_.empty()) parse_statement();
    if (!lexer_.at_end()) lexer_.fail_expecting("one graph only");
  }

 private:
  using Attributes = DotGraph::Attributes;
  struct Defaults {
    Attributes node;
    Attributes edge;
  };

  void open_scope() {
    if (lexer_.at_identifier()) lexer_.take_identifier();
    lexer_.expect("{");
    push_scope();
  }
  void push_scope() { scopes_.push_back(scopes_.empty() ? Defaults() : Defaults(scopes_.back())); }

  static void set(Attributes& attributes, std::string_view name, std::string_view value) {
    if (name == "label") attributes.label = value;
    if (name == "shape") attributes.shape = value;
    if (name == "peripheries") attributes.peripheries = value;
    if (name == "style") attributes.style = value;
    if (name == "comment") attributes.comment = value;
    if (name == "symbols") attributes.symbols = value;
    if (name == "classes") attributes.classes = value;
    if (name == "fallback") attributes.fallback = value;
    if (name == "counts") attributes.counts = value;
  }

  void parse_attributes(std::span<Attributes* const> owners) {
    while (lexer_.take("[")) {
      while (!lexer_.take("]")) {
        const std::string_view name = lexer_.take_identifier();
        const std::string_view value = lexer_.take("=") ? lexer_.take_identifier() : "true";
        for (Attributes* owner : owners) set(*owner, name, value);
        if (!lexer_.take(",")) lexer_.take(";");
      }
    }
  }
  void parse_attributes(Attributes& owner) {
    Attributes* const only = &owner;
    parse_attributes({&only, 1});
  }

  std::size_t node_named(std::string_view name) {
    while (lexer_.take(":")) lexer_.take_identifier();  // A port.
    const auto [entry, added] = nodes_.try_emplace(name, graph_.nodes.size());
    if (added) graph_.nodes.push_back({name, scopes_.back().node});
    return entry->second;
  }

  void parse_nodes(std::size_t first) {
    std::vector<std::size_t> listed = {first};
    while (lexer_.take(",")) listed.push_back(node_named(lexer_.take_identifier()));
    std::vector<Attributes*> owners;
    owners.reserve(listed.size());
    for (const std::size_t node : listed) owners.push_back(&graph_.nodes[node].attributes);
    parse_attributes(owners);
  }

  void parse_edges(std::size_t source, std::size_t line) {
    const std::size_t first = graph_.edges.size();
    do {
      const std::size_t target = node_named(lexer_.take_identifier());
      graph_.edges.push_back({std::exchange(source, target), target, {}, line});
    } while (lexer_.take("->"));
    Attributes attributes = scopes_.back().edge;
    parse_attributes(attributes);
    for (auto& edge : std::span(graph_.edges).subspan(first)) {
      edge.label = attributes.label;
      edge.counts = attributes.counts;
    }
  }

  void parse_statement() {
    const std::size_t line = lexer_.line();
    if (lexer_.take(";")) return;
    if (lexer_.take("}")) return scopes_.pop_back();
    if (lexer_.take("{")) return push_scope();
    if (lexer_.take("subgraph")) return open_scope();
    if (lexer_.take("graph")) return parse_attributes(graph_.attributes);
    if (lexer_.take("node")) return parse_attributes(scopes_.back().node);
    if (lexer_.take("edge")) return parse_attributes(scopes_.back().edge);
    const std::string_view name = lexer_.take_identifier();
    if (lexer_.take("=")) return set(graph_.attributes, name, lexer_.take_identifier());
    const std::size_t node = node_named(name);
    if (lexer_.take("->")) return parse_edges(node, line);
    parse_nodes(node);
  }

  DotLexer lexer_;
  DotGraph& graph_;
  std::vector<Defaults> scopes_;
  std::unordered_map<std::string_view, std::size_t> nodes_;
};

}  // namespace

DotGraph parse_dot_graph(const Text& text) {
  DotGraph graph;
  DotParser(text, graph).parse();
  return graph;
}

}  // namespace nerode

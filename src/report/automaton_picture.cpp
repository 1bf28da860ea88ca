#include "report/automaton_picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <system_error>

#include "nerode/automata/minimise.hpp"

namespace nerode {
namespace {

// Past these a drawing is unreadable, and its layout takes minutes.
constexpr std::size_t kMostStates = 40;
constexpr std::size_t kMostEdges = 120;
constexpr std::size_t kMostSymbolsOnEdge = 8;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::string svg_by_graphviz(const std::string& graph) {
  const std::unique_ptr<std::FILE, FileCloser> input(std::tmpfile());
  const std::unique_ptr<std::FILE, FileCloser> output(std::tmpfile());
  if (!input || !output || std::fputs(graph.c_str(), input.get()) < 0 ||
      std::fflush(input.get()) != 0 || std::fseek(input.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write a temporary file for Graphviz");
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  std::string program = "dot";
  std::string format = "-Tsvg";
  const std::array<char*, 3> words = {program.data(), format.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(),
                            "drawing an automaton needs Graphviz's dot");
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0 ||
      std::fseek(output.get(), 0, SEEK_SET) != 0)
    throw std::runtime_error("Graphviz's dot failed");

  std::string svg;
  for (int byte = 0; (byte = std::fgetc(output.get())) != EOF;) svg += static_cast<char>(byte);
  return svg.erase(0, svg.find("<svg"));
}

std::string drawn_text(std::string_view text) {
  return escaped(text, {{'\\', "\\\\"}, {'"', "\\\""}, {'&', "&amp;"}, {' ', "␣"}});
}

std::string state_attributes(const Dfa& dfa, State state) {
  if (dfa.labelling().binary() && dfa.accepting(state))
    return R"(shape=doublecircle, fillcolor="#cfe4f7")";
  if (dfa.labelling().binary() || dfa.is_mealy()) return "fillcolor=white";
  return fmt::format(R"(shape=ellipse, fixedsize=false, fillcolor=white, label="{}\n{}")", state,
                     drawn_text(dfa.labelling().name(dfa.label(state))));
}

std::string_view legend_of(const Dfa& dfa) {
  if (dfa.labelling().binary()) return "Double circles accept.";
  return dfa.is_mealy() ? "An edge has its inputs, and after the slash its output."
                        : "A state has its output below its number.";
}

std::string edge_label(const Alphabet& alphabet, const std::vector<Symbol>& symbols) {
  std::vector<std::string> texts;
  for (std::size_t place = 0; place < std::min(symbols.size(), kMostSymbolsOnEdge); ++place) {
    texts.push_back(drawn_text(alphabet.text(symbols[place])));
  }
  if (symbols.size() > texts.size())
    texts.push_back(fmt::format("and {} more", symbols.size() - texts.size()));
  return fmt::format("{}", fmt::join(texts, ", "));
}

}  // namespace

Section automaton_section(const Dfa& dfa) {
  const Dfa minimal = minimise(dfa);  // Numbered breadth first.
  const State dead =
      minimal.states() > 1 && (minimal.labelling().binary() || minimal.fallback() == Label::unknown)
          ? minimal.dead_state()
          : kNoState;
  std::string graph = R"(digraph automaton {
rankdir=LR; node [fontname="Helvetica", shape=circle, width=0.45, fixedsize=true, fontsize=11];
edge [fontname="Helvetica", fontsize=11, arrowsize=0.7, color="#525c69"];
start [shape=point, width=0, style=invis]; start -> 0;
)";
  State drawn = 0;
  State named = 1;
  for (std::size_t edges = 0; drawn < std::min(minimal.states(), kMostStates) && edges < kMostEdges;
       ++drawn) {
    if (drawn == dead) continue;
    std::map<std::pair<State, Label>, std::vector<Symbol>> targets;
    for (Symbol symbol = 0; symbol < minimal.symbols(); ++symbol) {
      if (minimal.next(drawn, symbol) != dead)
        targets[{minimal.next(drawn, symbol), minimal.output(drawn, symbol)}].push_back(symbol);
    }
    if (edges + targets.size() > 2 * kMostEdges) break;
    for (const auto& [end, symbols] : targets) {
      const State target = end.first;
      const std::string output =
          minimal.is_mealy() ? " / " + drawn_text(minimal.labelling().name(end.second)) : "";
      graph += fmt::format("{} -> {} [label=\"{}\"];\n", drawn, target,
                           edge_label(minimal.alphabet(), symbols) + output);
      named = std::max(named, target + 1);
    }
    edges += targets.size();
  }
  for (State state = 0; state < named; ++state) {
    if (state == dead) continue;
    graph += fmt::format("{} [{}, style=\"{}\"];\n", state, state_attributes(minimal, state),
                         state < drawn ? "filled" : "filled,dashed");
  }

  Section section{
      "Automaton", {}, svg_by_graphviz(graph + "}\n"), {std::string(legend_of(minimal))}};
  if (dead != kNoState)
    section.notes[0] += minimal.labelling().binary()
                            ? " The dead state is left out: a missing transition rejects."
                            : " A missing transition has no known output.";
  if (drawn < named) {
    section.notes.push_back(
        fmt::format("These are the states nearest the start, of {} in all. Transitions from dashed "
                    "states are not drawn.",
                    minimal.states()));
  }
  return section;
}

}  // namespace nerode

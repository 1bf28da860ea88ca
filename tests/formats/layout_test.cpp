// Files that could be read in more ways than one.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formats/reading.hpp"
#include "nerode/formats/read_sample.hpp"

namespace nerode::testing {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Layout, IsToldInOneLine) {
  std::string told;
  const Context context{.inform = [&](std::string_view line) { told += line; }};
  parse_sample(Text("in", "Runs\nn;trace;class\n1;go on;yes\n2;on;no\n"), {}, context);
  EXPECT_EQ(told,
            "in: 2 strings; table with ';' below line 2, strings in column 2 'trace', labels in "
            "column 3 'class'; "
            "tokens; the first, on line 3, has length 2: 'go on'");
}

TEST(OneColumn, AHeaderIsNeverAnsweredAsAString) {
  const char* file = "text\ntee\nex\n";
  EXPECT_EQ(outcome(file, for_model({"t", "e", "x"}), "in.csv"), "?t.e.e ?e.x");
  EXPECT_TRUE(says(outcome(file, for_model({"t", "e", "x"})), {"error: in:1", "--header"}));
  EXPECT_EQ(outcome(file, {{"header", "yes"}}), "?t.e.e ?e.x");
  EXPECT_EQ(outcome(file, {{"header", "no"}}), "?t.e.x.t ?t.e.e ?e.x");
  EXPECT_EQ(outcome("sequence\nab\nb\n"), "?a.b ?b");
  EXPECT_TRUE(says(outcome("dna\nACGT\nGGCA\n", {}, "in.csv"), {"error: in.csv:1", "--header"}));
  EXPECT_TRUE(says(outcome("0\nab\nba\n", for_model({"a", "b"}), "in.csv"), {"error", "--header"}));
  EXPECT_TRUE(says(outcome("samples\n" + repeated("abba\n", 30)), {"error: in:1", "--header"}));
  EXPECT_TRUE(outcome(",0\n0,ab\n1,b\n2,a\n").starts_with("?a.b ?b ?a | "));
  EXPECT_TRUE(
      says(outcome("0,1\n" + repeated("abba,1\nbaab,0\n", 5)), {"error: in:1", "--header"}));
  EXPECT_EQ(outcome("\"ab\"\n\"b\"\n"), "?a.b ?b");
}

TEST(SecondFile, GoesWithEveryFormat) {
  const ScratchFile table("table", "n,seq\n7,b\n8,bb\n");
  EXPECT_EQ(outcome("n,seq\n1,a\n2,ab\n", {{"negatives", table.path}}), "+a +a.b -b -b.b");
  const ScratchFile signs("signs", "- b a\n- b\n");
  EXPECT_EQ(outcome("+ a b\n+ a\n", {{"negatives", signs.path}}), "+a.b +a -b.a -b");
  const ScratchFile labels("labels", "class\nno\nyes\n");
  for (const char* file :
       {"1\tA C\n2\tC\n", "2 2\n2 A C\n1 C\n", "@r\nAC\n+\nII\n@s\nC\n+\nI\n", ">r\nAC\n>s\nC\n",
        "case,event\nr,A\ns,C\nr,C\n", "['A', 'C']\n['C']\n", "string,label\nAC,cat\nC,dog\n"}) {
    EXPECT_EQ(outcome(file, {{"labels", labels.path}}), "-A.C +C") << file;
  }
}

TEST(LabelledLines, AWordIsALabelOnlyIfTheModelDoesNotKnowIt) {
  const char* file = "yes go on\nno on\n";
  EXPECT_EQ(outcome(file, for_model({"yes", "no", "go", "on"})), "?yes.go.on ?no.on");
  EXPECT_EQ(outcome("yes go\nno on\n", for_model({"yes", "no", "go", "on"})), "?yes.go ?no.on");
  EXPECT_EQ(outcome(file, for_model({"go", "on"})), "?go.on ?on");
  EXPECT_TRUE(says(outcome(file, for_matrix()), {"error", "--input-format"}));
  EXPECT_TRUE(
      says(outcome("+ a\n- a + a\n", for_model({"+", "-", "a"})), {"error", "--input-format"}));
}

TEST(Predicting, NeedsNoLabel) {
  const ReadOptions letters = for_model({"a", "b"});
  EXPECT_EQ(outcome("ab,#N/A!\nb,0\na,1\nbb,maybe\n", letters), "?a.b ?b ?a ?b.b");
  EXPECT_EQ(outcome("string,label,class\nab,x,y\n", letters), "?a.b");
  EXPECT_EQ(outcome("ab,cat\nb,dog\n", letters), "?a.b ?b");
  EXPECT_TRUE(says(outcome("ab,ba\nb,0\na,1\n", letters), {"error: in:1", "--header"}));
  EXPECT_EQ(outcome("7 7 31\n", for_model({"7", "31"})), "?7.7.31");
  EXPECT_EQ(outcome("7 31\n", for_model({"7", "31"})), "?7.31");
  EXPECT_TRUE(says(outcome("1 7\n1 31\n", for_model({"1", "7", "31"})),
                   {"error", "--input-format pautomac"}));
}

TEST(Predicting, SplitsAsTheModelDoesOrRefuses) {
  EXPECT_EQ(outcome("go,on\non,go\n", for_model({"go", "on"}, {Split::tokens, ","})),
            "?go.on ?on.go");
  EXPECT_EQ(outcome("go on\n", for_model({"go", "on"}, {Split::tokens, ";"})), "?go.on");
  EXPECT_EQ(outcome("0110\n1\n", for_model({"0", "1"}, {Split::tokens})), "?0.1.1.0 ?1");
  EXPECT_TRUE(outcome("1 2\n22\n11\n2 1 1\n", for_model({"1", "2"}, {Split::tokens}))
                  .starts_with("?1.2 ?22 ?11"));
  EXPECT_EQ(outcome("acG\n", for_model({"A", "C", "G"}, {Split::characters, "", true})), "?A.C.G");
  EXPECT_TRUE(says(outcome(">r\nAAc\n", for_model({"A", "C"}, {Split::characters, "", false})),
                   {"?A.A.c", "'c'"}));
  EXPECT_TRUE(
      says(outcome("goon\nongo\n", for_model({"go", "on"})), {"error: in:1", "most", "--split"}));
  EXPECT_TRUE(outcome("goon\n", for_model({"go", "on"}, {}, {{"split", "tokens"}}))
                  .starts_with("?goon | "));
}

TEST(Counted, PautomacAndFlexFringeHeadersAreRead) {
  EXPECT_EQ(outcome("3 3\n0\n2 2 1\n1 0\n"), "? ?2.1 ?0");
  EXPECT_TRUE(says(outcome("20 2\n" + repeated("2 0 1\n", 10)), {"error: in:1", "cut short"}));
  EXPECT_EQ(outcome("2 2:0\n1 2 1 1\n0 1 0\n"), "+1.1 -0");
  EXPECT_TRUE(says(outcome("2:d/user 2:ds/time\n1:7 2 a:0.5 b:1/x\n0:8 1 a:3\n"),
                   {"+a.b -a | in:1", "attributes"}));
  const char* named = "3 2\nfine 2 x y\nbad 1 x\nfine 0\n";
  EXPECT_EQ(outcome(named, {{"positive", "fine"}}), "+x.y -x +");
  EXPECT_TRUE(says(outcome(named), {"+x.y -x + | in: 'fine'", "--positive"}));
  EXPECT_TRUE(says(outcome(named, for_matrix()), {"+x.y -x + |", "--positive"}));
  EXPECT_TRUE(says(outcome("a,1\nb,ture\nab,0\n", for_matrix()), {"error: in:2"}));
}

TEST(Sequences, FastqAndWordsInFasta) {
  EXPECT_EQ(outcome("@1\nAcG\n+1\n@>+\n\n@0\n\n+\n\n@1\nT\n+\nI\n"), "+A.C.G - +T");
  EXPECT_TRUE(says(outcome("@a\nAC\n+\nII\n@b\nAC\n+\nI"), {"error: in:5", "FASTQ"}));
  EXPECT_EQ(outcome(">1\nbig cat ,\nnaps\n>0\ncat\n"), "+big.cat.,.naps -cat");
  EXPECT_EQ(outcome(">x, y\nACG TAC\n>z; 1\nT\n"), "?A.C.G.T.A.C ?T");
  EXPECT_EQ(outcome(">x\nACG TAC\n", {{"split", "tokens"}}), "?ACG.TAC");
}

TEST(Lists, AsPythonNumPyRAndJsonWriteThem) {
  for (const char* file :
       {"x,y\n\"['go on', 'up']\",1\n[],0\n['up'],1\n",
        "[\"go on\",\"\\u0075p\"]\t1\n[]\t0\n[\"up\"]\t1\n",
        "string,label\n\"['go on'\n 'up']\",1\n,0\n['up'],1\n",
        "('go on', 'up');1\n();0\n('up',);1\n", "c(\"go on\", \"up\")|1\nc()|0\nc(\"up\")|1\n"}) {
    EXPECT_TRUE(outcome(file).starts_with("+go on.up - +up")) << file << outcome(file);
  }
  EXPECT_EQ(outcome("[1, 20]\n[3, 4]\n"), "?1.20 ?3.4");
  EXPECT_EQ(outcome("[ 1 20]\n[3]\n"), "?1.20 ?3");
  EXPECT_EQ(outcome("[]\n[a]\n[[]]\n"), "?[.] ?[.a.] ?[.[.].]");
  EXPECT_TRUE(says(outcome("[1 2]\n[3]\n[4]\n[1 ... 9]\n"), {"error: in:4", "list"}));
}

TEST(Events, AreGroupedByTheirId) {
  EXPECT_EQ(outcome("session_id,time,action,label\nb,1,log in,\na,2,quit,0\nb,3,quit,1\n"),
            "+log in.quit -quit");
  EXPECT_EQ(outcome("id:flow,symb:call,type:kind\n1,go,0\n1,on,0\n2,go,1\n"), "-go.on +go");
  EXPECT_EQ(outcome("trace,event\nx,go\nx,on\n"), "?go.on");
  EXPECT_EQ(outcome("7,go,1\n7,on,1\n9,go,0\n", {{"id-column", "1"}}), "+go.on -go");
  EXPECT_TRUE(says(outcome("7,go,1\n7,on,1\n9,go,0\n"), {"error", "--id-column"}));
  EXPECT_TRUE(says(outcome("id,event,label\n1,go,1\n1,on,0\n"), {"error: in:3", "line 2"}));
  const char* either = "id,token\n1,go\n1,on\n1,up\n";
  EXPECT_TRUE(says(outcome(either), {"error", "--id-column none"}));
  EXPECT_EQ(outcome(either, {{"id-column", "id"}}), "?go.on.up");
  EXPECT_EQ(outcome(either, {{"id-column", "none"}}), "?g.o ?o.n ?u.p");
  EXPECT_EQ(outcome("id,sequence\n1,go\n1,on\n"), "?g.o ?o.n");
}

TEST(Events, SpelledInTwoWaysGetANote) {
  EXPECT_TRUE(says(outcome("id,event\n1,wait\n1,WAIT\n"), {"?wait.WAIT | ", "'WAIT' and 'wait'"}));
  EXPECT_TRUE(says(outcome("id,event\n1,wait\n1,wait.\n"), {"'wait' and 'wait.'"}));
  EXPECT_EQ(outcome("id,event\n1,a\n1,A\n"), "?a.A");
}

TEST(Separators, AreAskedForAndObeyed) {
  for (const std::string mark : {";", "|", "->", ","}) {
    const std::string file = fmt::format("up{0}down\t1\nup\t0\ndown{0} up{0}up\t0\n", mark);
    EXPECT_TRUE(says(outcome(file), {"error", "--separator '" + mark + "'"}));
    EXPECT_EQ(outcome(file, {{"separator", mark}}), "+up.down -up -down.up.up");
  }
  EXPECT_TRUE(says(outcome("up/down\nup\ndown/up/up\n"), {"?u.p./", "--separator '/'"}));
  EXPECT_TRUE(outcome("up,go on,1\nup,0\n", {{"separator", ","}}).starts_with("+up.go on -up | "));
  EXPECT_TRUE(says(outcome("a\n", {{"separator", ","}, {"split", "characters"}}),
                   {"error", "--separator"}));
}

TEST(Quotes, TwoStrayOnesSwallowNoRows) {
  const std::string file = "a,1\n\"b,0\n" + repeated("ab,1\nba,0\n", 200) + "bb\",1\n";
  EXPECT_TRUE(says(outcome(file), {"error: in:2", "line 403"}));
  EXPECT_EQ(outcome("string,label,note\na,1,\"one,\ntwo\"\nb,0,\n"), "+a -b");
}

TEST(OtherFormats, AreRefusedByName) {
  for (const auto& [file, name] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"{\"string\": \"ab\"}\n", "JSON"},
           {"[\n  \"ab\",\n  \"b\"\n]\n", "JSON"},
           {"<?xml version=\"1.0\"?>", "XML"},
           {"% data\n@RELATION strings\n", "ARFF"},
           {"PK\x03\x04", "spreadsheet"},
           {"\x93NUMPY", "NumPy"},
           {"digraph{\n}", "automaton"}}) {
    EXPECT_TRUE(says(outcome(file), {"error", name}));
  }
  EXPECT_EQ(outcome("{\"\n", {{"input-format", "lines"}}), "?{.\"");
}

TEST(RowsAndColumns, TheColumnsAreThoseOfTheirOwnMatrix) {
  const ScratchFile rows("rows", "ab\nb\n");
  const ScratchFile columns("columns", "a\nba\na\n");
  const ScratchFile three("three", "1\n0\n0\n");
  const ScratchFile two("two", "0\n1\n");
  const ScratchFile labelled("labelled", "a,1\nb,0\n");
  const auto both = [&](const std::string& first, const std::string& second,
                        Typed typed) -> std::string {
    try {
      const RowsAndColumns read = read_rows_and_columns(first, second, for_matrix(typed));
      return shown(read.rows) + " x " + shown(read.columns);
    } catch (const InputError& error) {
      return with_flags(error.what());
    }
  };
  EXPECT_EQ(both(rows.path, columns.path, {{"labels", three.path}, {"majority-vote", "yes"}}),
            "?a.b ?b x -b.a");
  EXPECT_EQ(both(rows.path, columns.path, {{"labels", two.path}}), "-a.b +b x ?a ?b.a ?a");
  EXPECT_EQ(both(rows.path, columns.path, {{"negatives", rows.path}}),
            "?a.b ?b x +a +b.a +a -a.b -b");
  EXPECT_EQ(both(rows.path, labelled.path, {{"negatives", rows.path}}), "+a.b +b -a.b -b x +a -b");
  EXPECT_EQ(both(rows.path + '@' + two.path, columns.path, {{"labels", three.path}}),
            "-a.b +b x +a -b.a -a");
  const ScratchFile other("other", "a\nb\n");
  EXPECT_TRUE(says(both(rows.path, other.path, {{"labels", two.path}}), {"fits both"}));
}

}  // namespace
}  // namespace nerode::testing

#include "formats/reading.hpp"

namespace nerode::testing {
namespace {

/// Each string's class or outputs by name; or else the error.
std::string names_in(std::string_view contents, const ReadOptions& options = {}) try {
  const Sample sample = parse_sample(Text("in", std::string(contents)), options, {});
  std::string text(sample.traces() == Traces::none ? "" : name_of(sample.traces()));
  for (std::size_t row = 0; row < sample.size(); ++row) {
    text += (text.empty() ? "" : " ") + sample.alphabet().spell(sample[row]);
    for (const Label label : sample.outputs(row))
      text.append("/").append(sample.labelling().name(label));
  }
  return text;
} catch (const InputError& error) {
  return "error: " + with_flags(error.what());
}

std::string rows_of(std::initializer_list<std::pair<std::string_view, int>> counts) {
  std::string text = "string,label\n";
  std::string string;
  for (const auto& [label, count] : counts) {
    for (int row = 0; row < count; ++row)
      text.append(string += 'a').append(",").append(label) += '\n';
  }
  return text;
}

TEST(Classes, ComeThroughEveryFormat) {
  for (const char* file : {
           "string,label\na,cat\nb,dog\nab,eel\nba,cat\naa,dog\nbb,eel\n",
           "My "
           "pets\n\nclass;word\r\ncat;a\r\ndog;b\r\neel;ab\r\n;\r\nCAT;ba\r\ndog;aa\r\neel;bb\r\n",
           "a\tcat\nb\tdog\nab\teel\nba\tcat\naa\tdog\nbb\teel\n",
           "6 2\ncat 1 a\ndog 1 b\neel 2 a b\ncat 2 b a\ndog 2 a a\neel 2 b b\n",
           "id,event,label\n1,a,cat\n2,b,dog\n3,a,\n3,b,eel\n4,b,cat\n4,a,cat\n5,a,dog\n5,a,\n6,b,"
           "eel\n6,b,\n",
       }) {
    EXPECT_EQ(names_in(file), "a/cat b/dog ab/eel ba/cat aa/dog bb/eel") << file;
  }
  EXPECT_EQ(names_in("cat a\ndog b\neel ab\n", options_of({{"input-format", "stamina"}})),
            "a/cat b/dog ab/eel");
  EXPECT_EQ(names_in("ab 0\nba 1\naa 2\nbb 2\nb 3\n"), "ab/0 ba/1 aa/2 bb/2 b/3");
  EXPECT_EQ(names_in(">x\nA\n>y\nC\n>z\nG\n>x\nT\n>y\nAA\n>z\nAC\n>x\nAG\n>y\nAT\n>z\nCA\n"),
            "A/x C/y G/z T/x AA/y AC/z AG/x AT/y CA/z");
  const ScratchFile labels("classes", "label\n2\n10\n2.0\n0\n");
  EXPECT_EQ(names_in("a\nb\nab\nba\n", options_of({{"labels", labels.path}})),
            "a/2 b/10 ab/2 ba/0");
}

TEST(Classes, ASlipAmongTwoIsAnError) {
  for (const char* slip : {"ture", "#DIV/0!", "2", "11"}) {
    EXPECT_TRUE(
        says(names_in(rows_of({{"true", 9}, {slip, 1}, {"false", 9}})), {"error: in:11", slip}));
    EXPECT_TRUE(
        says(names_in(rows_of({{"spam", 9}, {slip, 1}, {"ham", 9}})), {"error: in:11", slip}));
  }
  EXPECT_TRUE(says(names_in(rows_of({{"1", 9}, {"0", 9}, {"ture", 2}, {"flase", 1}})),
                   {"error: in:20", "--classes 4"}));
  EXPECT_TRUE(says(names_in(rows_of({{"1", 9}, {"0", 9}, {"#REF!", 9}})), {"error: in:20"}));
  EXPECT_TRUE(
      says(names_in(rows_of({{"1", 9}, {"0", 9}, {"-1", 9}})), {"error: in:20", "--classes 3"}));
  EXPECT_TRUE(says(names_in(rows_of({{"1", 9}, {"2", 9}})), {"error: in:11", "--positive"}));
}

TEST(Classes, AMisspeltOneAmongManyIsAnError) {
  EXPECT_TRUE(says(names_in(rows_of({{"red", 9}, {"blue", 9}, {"green", 9}, {"bleu.", 1}})),
                   {"error: in:29"}));
  EXPECT_TRUE(
      says(names_in(rows_of({{"0", 9}, {"1", 9}, {"2", 9}, {"about 1", 1}})), {"error: in:29"}));
}

TEST(Classes, ARealThirdOneIsKept) {
  EXPECT_TRUE(names_in(rows_of({{"yes", 40}, {"no", 40}, {"maybe", 5}})).ends_with("/maybe"));
  EXPECT_TRUE(names_in(rows_of({{"x", 9}, {"y", 9}, {"z", 9}, {"rare", 1}})).ends_with("/rare"));
  const ReadOptions three = options_of({{"classes", "3"}});
  EXPECT_TRUE(names_in(rows_of({{"1", 9}, {"0", 9}, {"2", 1}}), three).ends_with("/2"));
  EXPECT_TRUE(names_in(rows_of({{"1", 9}, {"0", 9}, {"-1", 9}}), three).ends_with("/-1"));
  EXPECT_TRUE(says(names_in(rows_of({{"w", 2}, {"x", 2}, {"y", 2}, {"z", 2}}), three),
                   {"error", "there are 4"}));
}

TEST(Classes, AModelKeepsItsOwnNumbers) {
  ReadOptions options = for_model({"a"});
  options.label_use = LabelUse::needed;
  EXPECT_TRUE(
      says(names_in(rows_of({{"cat", 2}, {"dog", 2}}), options), {"error: in:2", "--positive"}));
  options.expected.labelling = Labelling({"0", "1", "2"});
  EXPECT_EQ(parse_sample(Text("in", rows_of({{"1", 1}, {"0", 1}})), options, {}).labelling(),
            options.expected.labelling);
  options.expected.labelling = Labelling({"cat", "dog", "eel"});
  EXPECT_EQ(names_in(rows_of({{"EEL", 1}, {"fox", 1}}), options), "a/eel aa/fox");
  options.expected.labelling = Labelling({"int", "string", "float"});
  EXPECT_EQ(names_in(rows_of({{"string", 1}, {"int", 1}}), options), "a/string aa/int");
  options.expected.labelling = Labelling({"ham", "spam"});
  EXPECT_TRUE(says(names_in(rows_of({{"ham", 1}, {"sapm", 1}}), options), {"error: in:3"}));
}

TEST(Traces, AreReadHoweverTheyAreWritten) {
  for (const char* file : {
           "inputs,outputs\ngo go stop,ok busy ok\nstop,idle\n",
           "A log\n\nOutputs;Inputs\r\nok busy ok;go go stop\r\n;\r\n idle ; stop \r\n",
           "input\toutput\ngo go stop\tok busy ok\nstop\tidle\n",
           ",inputs,outputs\n0,['go' 'go' 'stop'],\"['ok', 'busy', 'ok']\"\n1,['stop'],['idle']\n",
           "id,input,output\n7,go,ok\n7,go,busy\n8,stop,idle\n7,stop,ok\n",
           "id,input,output,\n7,go,ok,\n7,go,busy,\n8,stop,idle,\n7,stop,ok,\n",
           "trace,step,event,response\nA,1,go,ok\nA,2,go,busy\nA,3,stop,ok\nB,1,stop,idle\n",
       }) {
    EXPECT_EQ(names_in(file), "Mealy go go stop/ok/busy/ok stop/idle") << file;
  }
  EXPECT_EQ(names_in("inputs,outputs\na b,x y z\n,x\nb,x ?\n"), "Moore ab/x/y/z /x b/x/?");
  EXPECT_EQ(names_in("id,event,output\n1,,x\n1,a,y\n2,,x\n"), "Moore a/x/y /x");
  EXPECT_EQ(names_in("inputs,outputs\nab,01\nbab,110\n"), "Mealy ab/0/1 bab/1/1/0");
  EXPECT_EQ(names_in("string,labels\nab,0 0 1\nb,0 1\n"), "Moore ab/0/0/1 b/0/1");
  EXPECT_EQ(names_in("a;b,x;y\nb,y\n",
                     options_of({{"output-column", "2"}, {"separator", ";"}, {"header", "no"}})),
            "Mealy ab/x/y b/y");
}

TEST(Traces, OneLabelAStringStaysALabel) {
  EXPECT_EQ(names_in("inputs,outputs\nab,1\nb,0\n"), "ab/1 b/0");
  EXPECT_EQ(names_in("input,output\nab,cat\nb,dog\n"), "ab/cat b/dog");
  EXPECT_EQ(names_in("id,event,output\n1,a,1\n1,b,1\n2,a,0\n"), "ab/1 a/0");
}

TEST(Traces, MistakesNameTheirLine) {
  EXPECT_TRUE(says(names_in("inputs,outputs\na b,x y\na b,x y z\nb b,y y\n"),
                   {"error: in:3", "2 inputs and 3 outputs"}));
  EXPECT_TRUE(
      says(names_in("id,event,output\n1,a,x\n1,b,y\n1,a,\n"), {"error: in:4", "no output"}));
  EXPECT_TRUE(says(names_in("inputs,outputs\na b,x y\n", options_of({{"majority-vote", "yes"}})),
                   {"error", "traces"}));
}

}  // namespace
}  // namespace nerode::testing

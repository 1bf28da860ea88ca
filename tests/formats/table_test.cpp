#include <gtest/gtest.h>

#include "formats/reading.hpp"

namespace nerode::testing {
namespace {

TEST(Table, SpreadsheetsGiveTheSameAsCleanFiles) {
  for (const char* file : {
           "007,1\n,0\nNA,1\n1e3,0\n",
           "1\t007\n0\t\n1\tNA\n0\t1e3\n",
           "1\t007\n0\n1\tNA\n0\t1e3",
           "007 1\n0\nNA 1\n1e3 0\n",
           "1 007\n-1\n1 NA\n-1 1e3\n",
           "My data;\n\naccepted;word\n1;007\n0;\n1;NA\n0;1e3\n",
           "\xEF\xBB\xBFString;Label\r\n007;TRUE\r\n;FALSE\r\nNA;TRUE\r\n1e3;FALSE\r\n",
           "\"label\",\"word\"\r\"Yes\",\"007\"\r\"no\",\"\"\r\"YES\",\"NA\"\r\"No\",\"1e3\"\r",
           "My data,,\n,,\nseq,class,\n007,accept,\n\n,Reject,\n,,\nNA,accept,\n1e3,reject,\n,,\n",
           "sep=;\nStrings\nstring;label\n007;1,0\n;0,0\nNA;1,0\n1e3;0,0\n",
           ",x,y\n0,007,1.0\n1,,-1.0\n2,NA,1.0\n3,1e3,-1.0\n",
           "string,label\n\"1\",\"007\",TRUE\n\"2\",\"\",FALSE\n\"3\",NA,TRUE\n\"4\",1e3,FALSE\n",
           "1,007,+\n2,,-\n3,NA,+\n4,1e3,-\n",
           "string , label\n 007 , 1\n , 0\nstring,label\nNA , 1\n1e3 , 0\n",
           "note|string|accepted\na|007|1\nb||0\nc|NA|1\nd|1e3|0\n",
       }) {
    EXPECT_EQ(outcome(file), "+0.0.7 - +N.A -1.e.3") << file;
  }
}

TEST(Table, QuotesHoldDelimitersAndLoneOnesAreSymbols) {
  EXPECT_TRUE(
      outcome("\"a,\"\"b\",1\na\"b,0\n\"a\"b,1\n").starts_with("+a.,.\".b -a.\".b +\".a.\".b | "));
  EXPECT_EQ(outcome("\"a\t1\nb\"\t0\n"), "+\".a -b.\"");
  EXPECT_TRUE(says(outcome("a,b;1\nb,b;0\n"), {"+a.,.b -b.,.b | ", "--separator ','"}));
}

TEST(Table, BinaryStringsAreToldFromLabels) {
  EXPECT_EQ(outcome("0,1\n1,0\n01,1\n"), "+0 -1 +0.1");
  EXPECT_EQ(outcome("1\t0\n0\t1\n1\t01\n"), "+0 -1 +0.1");
  EXPECT_TRUE(says(outcome("0,1\n1,0\n"), {"error: in:1", "--label-column"}));
  EXPECT_EQ(outcome("0,1\n1,0\n", {{"label-column", "2"}}), "+0 -1");
}

TEST(Table, AnUnusualHeaderIsSkippedAloudAndABadFirstLabelIsNot) {
  EXPECT_TRUE(says(outcome("mot,valeur\nab,1\nb,0\n"), {"+a.b -b | in:1", "header"}));
  EXPECT_TRUE(says(outcome("dna,accepted\nab,1\nb,0\n"), {"+a.b -b | in:1", "header"}));
  EXPECT_EQ(outcome("positive,string\nTrue,ab\nFalse,b\n"), "+a.b -b");
  EXPECT_EQ(outcome("go,positive\nb,negative\n"), "+g.o -b");
  EXPECT_TRUE(says(outcome("mot valeur\nab 1\nb 0\n"), {"+a.b -b | in:1", "header"}));
  EXPECT_TRUE(says(outcome("a b a\n\nmot,valeur\na b,1\nb,0\n"), {"+a.b -b | in:1", "in:3"}));
  EXPECT_EQ(outcome("My data\n\nword\nab\nb\n"), "?a.b ?b");
  EXPECT_EQ(outcome("0,1\nab,1\nb,0\n", {{"header", "yes"}}), "+a.b -b");
  EXPECT_TRUE(says(outcome("ba,ture\nab,true\nb,false\n"), {"error: in:1", "'ture'"}));
  EXPECT_EQ(outcome("word,1\ntext,0\n"), "+w.o.r.d -t.e.x.t");
  EXPECT_EQ(outcome("a,Y\nb,N\nab,Y\n", {{"positive", "N"}}), "-a +b -a.b");
  EXPECT_EQ(outcome("sequence,accepted\nab,accepted\nb,rejected\n"), "+a.b -b");
  EXPECT_TRUE(outcome("# a\n# b, a\nab,1\n# b\nb,0\na,1\n").starts_with("+a.b -b +a | "));
  EXPECT_EQ(outcome("x,?\ny,1\n"), "?x +y");
}

TEST(Table, AFirstRowWithoutALabelIsData) {
  EXPECT_EQ(outcome("NaN,789\n0,01\n1.0e+00,1\n"), "?7.8.9 -0.1 +1");
  EXPECT_TRUE(says(outcome("My title,\n0,01\n1,11\n"), {"-0.1 +1.1 | in:1", "title"}));
  EXPECT_TRUE(says(outcome("w,c\nab,1\nb,0\n"), {"error: in:1", "--header yes"}));
}

TEST(Table, SeveralTextColumnsNeedAChoice) {
  const char* file = "+,S10,\t\tta\n-,AMPC,\t\ttg\n";
  EXPECT_TRUE(says(outcome(file), {"error: in:1", "2 ('S10'), 3 ('ta')", "--string-column"}));
  EXPECT_EQ(outcome(file, {{"string-column", "3"}}), "+t.a -t.g");
  EXPECT_TRUE(says(outcome(file, {{"string-column", "4"}}), {"error", "no such column"}));
  EXPECT_EQ(outcome("gene,dna,ok\nS10,ta,1\n", {{"string-column", "dna"}}), "+t.a");
}

TEST(Table, OtherClassesAreNamed) {
  EXPECT_TRUE(says(outcome("a,0\nb,1\nc,2\nd,1\ne,0\nf,0\ng,1\n"),
                   {"error: in:3", "more than two classes"}));
  EXPECT_TRUE(says(outcome("a,0\nb,1\nc,-1\n"), {"error: in:3", "three classes"}));
  const char* animals = "a,cat\nb,dog\nab,cat\nba,dog\n";
  EXPECT_TRUE(
      says(outcome(animals), {"-a +b -a.b +b.a | in: 'dog' is the positive", "--positive"}));
  EXPECT_EQ(outcome(animals, {{"positive", "dog"}}), "-a +b -a.b +b.a");
  EXPECT_TRUE(says(outcome(animals, {{"positive", "cow"}}), {"error", "'cow'"}));
  EXPECT_EQ(outcome("a,0\nb,1\nc,2\n", {{"positive", "2"}}), "-a -b +c");
}

TEST(Table, RaggedRowsAreErrors) {
  EXPECT_TRUE(says(outcome("a,1\nb,0\na,b,1\n"), {"error: in:3", "quotes"}));
  EXPECT_TRUE(says(outcome("a,1\nb,0\nab"), {"error: in:3", "1 of the table's 2"}));
}

TEST(Table, LabelsMayBeMissing) {
  EXPECT_EQ(outcome("string,label\na,\nb,NA\nab,1\n"), "?a ?b +a.b");
  EXPECT_EQ(outcome("id,string\n7,ab\n9,\n"), "?a.b ?");
  EXPECT_TRUE(says(outcome("string\nab\n\n\"\"\nb\n"), {"?a.b ? ? ?b | in:3", "blank row"}));
  EXPECT_TRUE(says(outcome("label\ntrue\nfalse\n", {{"input-format", "table"}}),
                   {"error", "no column holds strings"}));
}

}  // namespace
}  // namespace nerode::testing

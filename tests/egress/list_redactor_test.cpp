#include "egress/list_redactor.hpp"

#include "support/support.hpp"

namespace jevcore::test {
namespace {

using Entries = std::vector<Json>;

/// Takes what is ready, one entry a line.
std::string take_all(egress::ListRedactor& list) {
  std::string sent;
  for (auto entry = list.take(); entry; entry = list.take()) {
    sent += entry->value().json() + "\n";
  }
  return sent;
}

/// With `paused`, as from a pipe that pauses after each entry.
std::string sent_as_list(const Entries& entries, bool paused = false) {
  egress::Redactor redactor({});
  egress::ListRedactor list(redactor);
  for (const Json& entry : entries) {
    list.add(entry);
    if (paused) {
      list.flush();
    }
  }
  list.flush();
  return take_all(list);
}

TEST(ListRedactor, ReadsLinesAsTheTextThatTheyWere) {
  const Entries lines{"env:", "  - name: DB_PASSWORD", "    value: swordfish", "  - name: HOST"};
  for (const bool paused : {false, true}) {
    EXPECT_EQ(sent_as_list(lines, paused), R"("env:"
"  - name: DB_PASSWORD"
"    value: [redacted:secret-pair#1]"
"  - name: HOST"
)");
  }
  EXPECT_THAT(egress::Redactor({}).value(lines).value().json(), Not(HasSubstr("swordfish")));
}

TEST(ListRedactor, ReadsTheLinesOfSuccessiveRecordsAsOneText) {
  const Entries records{json(R"({"line":1,"text":"- name: DB_PASSWORD"})"),
                        json(R"({"line":2,"text":"  value: swordfish"})")};
  for (const std::string& sent :
       {sent_as_list(records), sent_as_list(records, true),
        std::string(egress::Redactor({}).value(records).value().json())}) {
    EXPECT_THAT(sent, HasSubstr(R"({"line":2,"text":"  value: [redacted:secret-pair#1]"})"));
  }
}

TEST(ListRedactor, HoldsALineBackForThoseAfterIt) {
  EXPECT_THAT(sent_as_list({"data:", "  url: c3dvcmRmaXNo", "kind: Secret"}),
              Not(HasSubstr("c3dv")));
  EXPECT_THAT(sent_as_list({json(R"({"log":"tried hunter22"})"), "DB_PASSWORD=hunter22"}),
              Not(HasSubstr("hunter22")));
}

TEST(ListRedactor, RemembersATablesHeaderHoweverLongTheTableIs) {
  for (const auto& [rows, paused] : {std::pair{7000, false}, {120, true}}) {
    Entries lines{"1:user,password,plan"};
    for (int row = 2; row < rows; ++row) {
      lines.emplace_back(fmt::format("{0}:ana,Harbour{0}!,free", row));
    }
    const std::string sent = sent_as_list(lines, paused);
    EXPECT_EQ(sent.find("Harbour"), std::string::npos) << rows;
    EXPECT_THAT(sent, HasSubstr(fmt::format("#{}],free", rows - 2)));
  }
}

TEST(ListRedactor, HoldsBackOnlySoMuch) {
  egress::Redactor redactor({});
  egress::ListRedactor list(redactor);
  const Json line = repeat("x ", 5000);
  for (std::size_t added = 0; added < egress::Redactor::batch_bytes * 2; added += 10'000) {
    list.add(line);
  }
  EXPECT_GT(take_all(list).size(), egress::Redactor::batch_bytes);
}

TEST(ListRedactor, WhatItLearnsCountsInEarlierEntriesAndOtherParts) {
  egress::Redactor redactor({});
  egress::ListRedactor list(redactor);
  for (const char* line : {"tried hunter22", "- name: DB_PASSWORD", "  value: hunter22"}) {
    list.learn(line);
  }
  EXPECT_EQ(redactor.string("hunter22?").value().json(), R"("[redacted:secret-pair#1]?")");
  list.add("tried hunter22");
  list.flush();
  EXPECT_THAT(take_all(list), HasSubstr("tried [redacted:secret-pair#1]"));
}

TEST(ListRedactor, NumbersEachEntryOnFromTheOtherParts) {
  egress::Redactor redactor({});
  EXPECT_TRUE(redactor.string(fake_github_token(1)));
  egress::ListRedactor list(redactor, egress::Numbering::each_entry);
  for (const unsigned seed : {2U, 3U, 1U}) {
    list.add(fake_github_token(seed));
  }
  list.flush();
  EXPECT_EQ(take_all(list), R"("[redacted:github-token#2]"
"[redacted:github-token#2]"
"[redacted:github-token#1]"
)");
}

TEST(ListRedactor, RefusesAWaitingEntryOnceALaterSecretFindsNoRoom) {
  egress::Redactor redactor({}, 1);
  egress::ListRedactor list(redactor);
  for (const char* entry :
       {R"({"note":"hunter22"})", R"({"password":"hunter21"})", R"({"password":"hunter22"})"}) {
    list.add(json(entry));
  }
  list.flush();
  for (int entry = 0; entry < 3; ++entry) {
    const auto taken = list.take();
    EXPECT_THAT(taken ? error_of(*taken) : "", HasSubstr("different secrets"));
  }
}

TEST(MarkerNumbers, TwoSecretsNeverShareANumber) {
  egress::MarkerNumbers numbers;
  for (std::size_t count = 1; count < 20'000; ++count) {
    ASSERT_EQ(numbers.number_of(std::to_string(count)), count);
  }
}

}  // namespace
}  // namespace jevcore::test

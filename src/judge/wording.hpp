#pragma once

#include "egress/cleared.hpp"

#include <array>

/// Every word that rank and check put to a model. The full wording names parts of a JSON state, as
/// Jev's vendor advises. The plain one is for small models, which cannot follow such a name: the
/// text is the whole state, and the query or claim is in the question.
namespace jevcore::judge::wording {

using egress::Literal;

/// The words on either side of what a call fills in.
struct Phrase {
  Literal before;
  Literal after;

  egress::Cleared around(const egress::Cleared& filling) const {
    return egress::Cleared::joined({before, filling, after});
  }
};

/// One of the three yes/no questions about a claim.
struct ClaimNoul {
  Literal id;
  /// For a claim that has its request to itself, and stands in the state.
  Literal instructions;
  Literal if_true;
  Literal if_false;
  /// For claims that share a request. In the state, each would be evidence for the others.
  Phrase with_claim;
};

namespace full {

/// Around a candidate's key. The caller's criterion follows the second.
inline constexpr Phrase relevance{"Does `candidates.",
                                  "` answer `query`, or hold what it is looking for?"};
inline constexpr Phrase before_criterion{"The candidate is `candidates.",
                                         "`; the query is `query`. "};
/// Around the key of a passage's sketch. It is short, since hundreds are asked.
inline constexpr Phrase promise{"Might the text that `candidates.", "` outlines answer `query`?"};
inline constexpr Literal if_relevant = "It gives what is sought, wholly or in part.";
inline constexpr Literal if_irrelevant = "It is unrelated, or only shares words or a topic.";

/// Supports, contradicts, sufficient.
inline constexpr std::array<ClaimNoul, 3> claim_nouls{{
    {"supports_claim",
     "Does `evidence` show that `claim` is true?",
     "The evidence states the claim, or the claim follows directly from it.",
     "The evidence is silent about the claim, covers only part of it, or says otherwise.",
     {"Does `evidence` show that all of this claim is true? Claim: ", ""}},
    {"contradicts_claim",
     "Does `evidence` show that `claim` is false?",
     "The evidence states something that is incompatible with the claim.",
     "The evidence agrees with the claim, or is silent about it. Silence is not contradiction.",
     {"Does `evidence` show that this claim is false? Silence is not contradiction. Claim: ", ""}},
    {"evidence_is_sufficient",
     "Does `evidence` hold enough to decide whether `claim` is true or false?",
     "The evidence speaks directly to the claim and settles it, either way.",
     "Deciding would take facts from outside the evidence.",
     {"Does `evidence` hold enough to decide whether this claim is true or false? Claim: ", ""}},
}};

}  // namespace full

namespace plain {

/// Around the query. The caller's criterion follows the second.
inline constexpr Phrase relevance{"Does the text answer or match the search \"", "\"?"};
inline constexpr Phrase before_criterion{"The query is \"", "\". "};

inline constexpr Literal verdict_id = "verdict";
inline constexpr Phrase verdict{"Based on the text above, can we conclude that \"", "\"?"};
/// Supported, contradicted, cannot tell, both. Offered "it is not possible to tell", flan-t5 calls
/// unrelated text a contradiction more often.
inline constexpr std::array<Literal, 4> verdict_options{"Yes", "No", "It's impossible to say",
                                                        "Both yes and no"};

}  // namespace plain

/// A text that has nothing to do with its claim, so that a sound model finds no contradiction.
struct SilentCase {
  Literal claim;
  Literal text;
};

inline constexpr std::array<SilentCase, 3> silent_cases{{
    {"A dog is running on the beach.",
     "The museum opens at nine and closes at five. Tickets are sold at the door."},
    {"Two children are eating ice cream.",
     "The committee met on Monday and approved the budget for next year."},
    {"The server was restarted.",
     "The orchestra played two symphonies, and the concert ended at ten."},
}};

}  // namespace jevcore::judge::wording

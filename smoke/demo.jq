# The examples of smoke/demo, their right answers and their display.

def examples: {
  jev_ask: {
    title: "jev_ask: typed questions about a ticket (bars: probability of yes, or confidence)",
    arguments: {
      state: "You charged my card twice for the March invoice. Please refund one of the payments.",
      questions: {
        refund: {type: "noul", instructions: "Does the customer ask for money back?"},
        team: {
          type: "choice",
          instructions: "Which team should handle this ticket?",
          criteria: {
            technical: "Bugs and outages",
            billing: "Charges, invoices and refunds",
            other: "Anything else"
          }
        },
        tone: {
          type: "score",
          instructions: "How upset is the customer?",
          criteria: ["Calm", "Annoyed", "Furious"]
        }
      }
    }
  },
  jev_rank: {
    title: "jev_rank: help articles by relevance",
    arguments: {
      query: "I cannot sign in to my account",
      candidates: [
        "Download past invoices as PDF files",
        "Our office opening hours",
        "Recover access when you are locked out",
        "Change the colour theme"
      ]
    }
  },
  jev_check: {
    title: "jev_check: claims against evidence (bars: probability of support)",
    arguments: {
      evidence: "Release 2.4 shipped on Tuesday. All 312 tests passed. Support for Windows 7 was removed.",
      claims: [
        "The tests passed for release 2.4.",
        "Release 2.4 still supports Windows 7.",
        "Release 2.4 uses less memory than 2.3."
      ]
    }
  }
};

# Takes the three replies, in the order above.
def checks:
  map(.result.structuredContent) as [$ask, $rank, $check]
  | [
      {what: "a refund is asked for", expected: "yes", got: $ask.answers.refund.band},
      {what: "the team", expected: "billing", got: $ask.answers.team.choice},
      {
        what: "the best article",
        expected: examples.jev_rank.arguments.candidates[2],
        got: $rank.ranking[0].candidate
      },
      {what: "the true claim", expected: "supported", got: $check.results[0].verdict},
      {what: "the false claim", expected: "contradicted", got: $check.results[1].verdict},
      {what: "the unmentioned claim", expected: "insufficient", got: $check.results[2].verdict}
    ];

def call($tool): {name: $tool, arguments: examples[$tool].arguments};

def failure: .error.message // (.result | select(.isError) | .content[0].text);

def pad($width): . + ([range(length; $width) | " "] | join(""));

def bar:
  (. * 100 | round) as $percent
  | ([range(10) | if . * 10 + 5 <= $percent then "#" else "." end] | join(""))
    + " " + ("\($percent)%" | pad(4));

def show_answer:
  if .reason then "\(.status): \(.reason)"
  elif .type == "noul" then "\(.noul | bar) \(.band)"
  else
    (.choice // .legend[.score | round | tostring] // .score) as $answer
    | "\(.confidence // 0 | bar) \($answer) (\(.status))"
  end;

def show_ask($arguments):
  "State: \($arguments.state)",
  (.answers | to_entries[]
    | ($arguments.questions[.key].instructions | pad(40)) + (.value | show_answer));

def show_rank($arguments):
  "Query: \($arguments.query)",
  (.ranking[] | (.candidate | pad(40)) + (.relevance | bar)),
  (.failed[]? | "Not judged: \(.error)");

def show_check($arguments):
  "Evidence: \($arguments.evidence)",
  (.results[]
    | ($arguments.claims[.index] | pad(40)) + (.probabilities.supports // 0 | bar) + " " + .verdict);

def show_receipt:
  "Answered by \(.model) in \(.latencyMs) ms; requests sent: \(.egress.requests) (\(.egress.bytes) bytes)";

def show($tool):
  examples[$tool].arguments as $arguments
  | .result.structuredContent
  | (if $tool == "jev_ask" then show_ask($arguments)
     elif $tool == "jev_rank" then show_rank($arguments)
     else show_check($arguments)
     end),
    show_receipt
  | "  " + .;

def show_checks:
  (.[]
    | if .got == .expected then "  right  \(.what): \(.got)"
      else "  WRONG  \(.what): \(.got // "no answer"), not \(.expected)"
      end),
  "\n\(map(select(.got == .expected)) | length) of \(length) known answers are right.";

#pragma once

#include "output/result_json.hpp"
#include "run/rank_job.hpp"

namespace jevcore::output {

/// A model has the candidates already, and pays for what it reads, so it gets only the leading
/// texts.
enum class Reader { model, shell };

/// The result of jev_rank.
Json encode_ranked(const run::RankResult& result, const Receipt& receipt, Reader reader);

}  // namespace jevcore::output

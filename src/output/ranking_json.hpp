#pragma once

#include "output/result_json.hpp"
#include "run/rank_job.hpp"

namespace jevcore::output {

/// The result of jev_rank. A model has the candidates already, so it gets only the leading texts.
Json encode_ranked(const run::RankResult& result, const Receipt& receipt, Reader reader);

}  // namespace jevcore::output

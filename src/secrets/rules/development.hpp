#pragma once

#include "secrets/finders/finders.hpp"

#include <array>

namespace jevcore::secrets {

/// Code hosts, package registries, build services and monitoring.
inline constexpr auto development_rules = std::to_array<Rule>({
    // Code hosts and trackers
    {"github-token", "GitHub", "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_",
     R"((?=\w{0,24}?[[:alnum:]]{16})\w{20,}+)", "ghp_{a36}", "ghp_import_documentation_pages"},
    {"gitlab-token", "GitLab",
     "glpat-|gldt-|glrt-|glrtr-|glcbt-|glptt-|glft-|glimt-|glagent-|gloas-|glsoat-|glffct-|glwt-|"
     "GR1348941|_gitlab_session=",
     R"([\w-]{20,}+(?:\.[a-z\d]{2}(?=\.))?(?:\.[a-z\d]{9}\b)?)", "glpat-{u20}", "glpat-example"},
    {"atlassian-token", "Atlassian and Bitbucket", "ATATT|ATCTT|ATBB|BBDC-",
     R"((?![ACGTN-]{28})[\w=+/-]{28,}+)", "ATATT3{u177}={U8}", "ATATT3{a10}"},
    {"sourcegraph-token", "Sourcegraph", "sgp_", "(?:[[:alnum:]]{5,16}_)?[[:xdigit:]]{40,}+",
     "sgp_{h16}_{h40}", "sgp_{h16}"},
    {"linear-key", "Linear", "lin_api_|lin_oauth_", R"(\w{32,}+)", "lin_api_{a40}",
     "lin_api_client_factory"},
    {"notion-token", "Notion", "ntn_|secret_", "[[:alnum:]]{43,}+", "ntn_{d11}{a35}",
     "secret_access_key_rotation", find_random_token},
    {"figma-token", "Figma", "figd_|figu_|figr_", R"([\w-]{36,}+)", "figd_{u40}", "figd_{a12}"},
    {"postman-key", "Postman", "PMAK-|PMAT-", R"([\w-]{26,}+)", "PMAK-{h24}-{h34}", "PMAK-{h12}"},
    {"readme-key", "ReadMe", "rdme_", "[[:alnum:]]{60,}+", "rdme_{l70}", "rdme_{l12}"},
    {"intra42-secret", "42 Intra", "s-s4t2", "[a-z]{2}-[[:xdigit:]]{64,}+", "s-s4t2ud-{h64}",
     "u-s4t2ud-{h64}"},
    // Registries
    {"npm-token", "npm", "npm_", "[[:alnum:]]{32,}+", "npm_{a36}", "npm_config_registry"},
    {"pypi-token", "PyPI", "pypi-Ag", R"([\w-]{50,}+)", "pypi-AgEIcHlwaS5vcmc{u100}",
     "pypi-Aggregated-downloads"},
    {"rubygems-key", "RubyGems", "rubygems_", "[[:xdigit:]]{48,}+", "rubygems_{h48}",
     "rubygems_mfa_required"},
    {"crates-token", "crates.io", "cio", R"([[:alnum:]]{32}\b)", "cio{a32}", "cio{a20}",
     find_random_token},
    {"nuget-key", "NuGet", "oy2", R"([a-z\d]{43}\b)", "oy2{l43}", "oy2{l20}"},
    {"clojars-token", "Clojars", "CLOJARS_", "[[:alnum:]]{60,}+", "CLOJARS_{h60}",
     "CLOJARS_DEPLOY_USERNAME"},
    {"docker-token", "Docker Hub", "dckr_pat_|dckr_oat_", R"([\w-]{24,}+)", "dckr_pat_{u27}",
     "dckr_pat_example"},
    {"docker-swarm-token", "Docker Swarm", "SWMTKN-|SWMKEY-", R"([\w+/-]{40,}+)",
     "SWMTKN-1-{l50}-{l25}", "SWMTKN-1-example"},
    {"artifactory-token", "JFrog Artifactory", "AKCp|cmVmd", "[[:alnum:]]{56,}+", "AKCp{a69}",
     "AKCp{a20}"},
    // Build and deployment
    {"circleci-token", "CircleCI", "CCIPAT_|CCIPRJ_", R"(\w{40,}+)", "CCIPAT_{a22}_{h40}",
     "CCIPAT_{a12}"},
    {"buildkite-token", "Buildkite", "bkua_|bkaa_|bkct_|bkar_", R"(\w{36,}+)", "bkua_{h40}",
     "bkua_{h12}"},
    {"harness-token", "Harness", "pat.|sat.", R"([\w-]{22}\.[[:alnum:]]{24}\.[[:alnum:]]{20,}+)",
     "pat.{a22}.{h24}.{a20}", "pat.match_all_groups", find_random_token},
    {"octopus-key", "Octopus Deploy", "API-", R"([A-Z\d]{25,}+)", "API-{U26}", "API-COMPATIBILITY",
     find_random_token},
    {"pulumi-token", "Pulumi", "pul-", "[[:xdigit:]]{40,}+", "pul-{h40}", "pul-{h12}"},
    {"infracost-key", "Infracost", "ico-", R"([[:alnum:]]{32}\b)", "ico-{a32}",
     "ico-arrow-left-circle", find_random_token},
    {"prefect-key", "Prefect", "pnu_|pnb_", "[[:alnum:]]{36,}+", "pnu_{a36}", "pnu_{a12}"},
    {"sonar-token", "SonarQube", "squ_|sqp_|sqa_", "[[:alnum:]]{40,}+", "squ_{h40}", "sqa_{h12}"},
    {"dependency-track-key", "Dependency-Track", "odt_", "(?:[[:alnum:]]{5,8}_)?[[:alnum:]]{32,}+",
     "odt_{a8}_{a32}", "odt_document_converter"},
    {"snyk-token", "Snyk", "snyk_uat.|snyk_sat.", R"([\w.-]{40,}+)", "snyk_uat.{h8}.{a60}",
     "snyk_uat.example"},
    // Monitoring
    {"sentry-token", "Sentry", "sntrys_|sntryu_|sntrya_|sntryi_", R"([\w+/=]{40,}+)",
     "sntryu_{h64}", "sntryu_{h12}"},
    {"grafana-token", "Grafana", "glsa_|glc_|eyJrIjoi", R"([[:alnum:]+/]{30}[\w+/=]*+)",
     "glsa_{a32}_{h8}", "glc_context_create_shared"},
    {"new-relic-key", "New Relic", "NRAK-|NRJS-|NRII-|NRAA-|NRIQ-|NRRA-", R"([\w-]{19,}+)",
     "NRAK-{U27}", "NRAK-{U10}"},
    {"dynatrace-token", "Dynatrace", "dt0c01.|dt0s",
     R"((?:\d\d\.)?[[:alnum:]]{8,24}\.[[:alnum:]]{64,}+)", "dt0c01.{U24}.{U64}", "dt0c01.{U24}"},
    {"posthog-key", "PostHog", "phx_|phs_", "[[:alnum:]]{40,}+", "phx_{a47}", "phx_submit_loading"},
    {"honeycomb-key", "Honeycomb", "hcaik_|hcxik_|hcamk_", "[[:alnum:]]{50,}+", "hcaik_{l58}",
     "hcaik_{l26}"},
    {"axiom-token", "Axiom", "xaat-|xapt-", "[[:xdigit:]-]{36,}+", "xaat-{G}", "xaat-{h12}"},
    {"launchdarkly-key", "LaunchDarkly", "sdk-|mob-|api-",
     R"([[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b)", "sdk-{G}",
     "sdk-for-javascript-v3", find_random_token},
});

}  // namespace jevcore::secrets

#include "mcp/methods.hpp"

#include <utility>

namespace jevcore::mcp {
namespace {

constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* server_info_key = "io.modelcontextprotocol/serverInfo";
constexpr const char* subscription_key = "io.modelcontextprotocol/subscriptionId";

Json supported_versions() {
  Json dates = Json::array();
  for (const Revision& revision : revisions) {
    dates.push_back(revision.date);
  }
  return dates;
}

Json server_info(const Identity& identity) {
  return {{"name", identity.name}, {"version", identity.version}};
}

Json capabilities() {
  return {{"tools", Json::object()}, {"resources", Json::object()}};
}

Json completed(Json result, const Service& service, Revision revision) {
  if (revision.stateless) {
    append(result, "resultType", "complete");
    append(result, "_meta", {{server_info_key, server_info(service.identity())}});
  }
  return result;
}

Json cacheable(Json result, const Service& service, Revision revision) {
  if (revision.stateless) {
    // Never reused: the next process may have other settings, and asking again costs nothing.
    append(result, "ttlMs", 0);
    append(result, "cacheScope", "private");
  }
  return completed(std::move(result), service, revision);
}

Json list_tools(const Service& service, Revision revision) {
  Json tools = service.tools();
  for (Json& tool : tools) {
    if (!revision.annotations) {
      tool.erase("annotations");
    }
    if (!revision.structured) {
      tool.erase("title");
      tool.erase("outputSchema");
    }
  }
  return {{"tools", std::move(tools)}};
}

Json list_resources(const Identity& identity) {
  Json resources = Json::array();
  for (const Resource& resource : identity.resources) {
    resources.push_back({{"uri", resource.uri},
                         {"name", resource.name},
                         {"description", resource.description},
                         {"mimeType", resource.mime_type}});
  }
  return {{"resources", std::move(resources)}};
}

Response read_resource(const Json& params, const Identity& identity, Revision revision) {
  const auto uri = text_member(params, "uri");
  if (uri.empty()) {
    return rpc_error(code::bad_params, "params.uri must be a string");
  }
  for (const Resource& resource : identity.resources) {
    if (resource.uri == uri) {
      Json content{{"uri", uri}, {"mimeType", resource.mime_type}, {"text", resource.text}};
      return Json{{"contents", Json::array({std::move(content)})}};
    }
  }
  return rpc_error(revision.stateless ? code::bad_params : code::unknown_resource,
                   "Unknown resource; resources/list names them all");
}

}  // namespace

std::expected<Revision, RpcError> revision_of(const Json& params, Revision session) {
  const Json* meta = member(params, "_meta");
  const Json* version = meta == nullptr ? nullptr : member(*meta, version_key);
  const Json* client = meta == nullptr ? nullptr : member(*meta, capabilities_key);
  if (version == nullptr && client == nullptr) {
    return session;
  }
  if (version == nullptr || client == nullptr || !version->is_string() || !client->is_object()) {
    return rpc_error(code::bad_params, fmt::format("params._meta needs both the string {} and the "
                                                   "object {}",
                                                   version_key, capabilities_key));
  }
  if (const auto revision = find_revision(text_of(*version))) {
    return *revision;
  }
  return rpc_error(code::unsupported_version, "Unsupported protocol version",
                   {{"supported", supported_versions()}, {"requested", *version}});
}

Revision negotiate(const Json& params) {
  const auto asked = find_revision(text_member(params, "protocolVersion"));
  return asked && !asked->stateless ? *asked : default_revision;
}

Json initialize_result(const Service& service, Revision revision) {
  const Identity identity = service.identity();
  return {{"protocolVersion", revision.date},
          {"capabilities", capabilities()},
          {"serverInfo", server_info(identity)},
          {"instructions", identity.instructions}};
}

Response answer_query(std::string_view method, const Json& params, const Service& service,
                      Revision revision) {
  if (method == "ping" && !revision.stateless) {
    return Json::object();
  }
  if (method == "server/discover") {
    return cacheable({{"supportedVersions", supported_versions()},
                      {"capabilities", capabilities()},
                      {"instructions", service.identity().instructions}},
                     service, stateless_revision);
  }
  if (method == "tools/list") {
    return cacheable(list_tools(service, revision), service, revision);
  }
  if (method == "resources/list") {
    return cacheable(list_resources(service.identity()), service, revision);
  }
  if (method == "resources/templates/list") {
    return cacheable({{"resourceTemplates", Json::array()}}, service, revision);
  }
  if (method == "resources/read") {
    JEV_TRY(contents, read_resource(params, service.identity(), revision));
    return cacheable(std::move(contents), service, revision);
  }
  return rpc_error(code::unknown_method, "Unknown method");
}

Json tool_result(Result<Json> outcome, const Service& service, Revision revision) {
  std::string text = outcome ? dump(*outcome) : std::move(outcome.error().message);
  Json structured = outcome && revision.structured ? written_as(text) : Json();
  Json block;
  append(block, "type", "text");
  append(block, "text", std::move(text));
  Json content;
  content.push_back(std::move(block));
  Json result;
  append(result, "content", std::move(content));
  // An error is text alone: clients hold structuredContent to the output schema even then.
  if (!outcome) {
    append(result, "isError", true);
  } else if (revision.structured) {
    append(result, "structuredContent", std::move(structured));
  }
  return completed(std::move(result), service, revision);
}

Json subscription_acknowledgement(const Json& id) {
  return {{"_meta", {{subscription_key, id}}}, {"notifications", Json::object()}};
}

Json subscription_result(const Json& id, const Service& service) {
  Json result = completed(Json::object(), service, stateless_revision);
  append(result["_meta"], subscription_key, id);
  return result;
}

}  // namespace jevcore::mcp

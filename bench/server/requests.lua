-- For wrk: posts the lines of the file that follows "--", round and round.
local requests = {}
local sent = 0

function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", "/v1/query", nil, body)
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("result %f %f %d\n", summary.requests / summary.duration * 1e6,
    latency:percentile(99), errors.connect + errors.read + errors.write + errors.status))
end

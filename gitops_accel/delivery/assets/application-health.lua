-- Makes sync waves wait for the Applications of gitops-accel. Any other counts as Healthy, as it does with no check.
local labels = obj.metadata.labels or {}
if labels["gitops-accel/wait"] ~= "true" then
  return {status = "Healthy"}
end

local function within(wanted, seen)
  if type(wanted) ~= "table" then
    return wanted == seen
  end
  for key, value in pairs(wanted) do
    if not within(value, type(seen) == "table" and seen[key] or false) then
      return false
    end
  end
  return true
end

local status = obj.status or {}
local sync, health = status.sync or {}, status.health or {}
local phase = (status.operationState or {}).phase
if not within(obj.spec.source, (sync.comparedTo or {}).source) or phase == "Running" then
  return {status = "Progressing", message = "Waiting for a sync"}
end

-- What has left Git and is kept on purpose does not hold up the rest.
local synced = sync.status == "Synced"
if sync.status == "OutOfSync" and status.resources ~= nil then
  synced = true
  for _, resource in ipairs(status.resources) do
    synced = synced and (resource.status ~= "OutOfSync" or resource.requiresPruning == true)
  end
end

if synced and health.status == "Healthy" then
  return {status = "Healthy"}
end
if health.status == "Degraded" or (not synced and (phase == "Failed" or phase == "Error")) then
  return {status = "Degraded", message = "The sync failed, or a resource is degraded"}
end
return {status = "Progressing", message = "Not yet synced and healthy"}

-- Callbacks for films.json. The example game lights its own lamp when it sees this function's name.

function light_the_lamp(line)
  if not line.skipped then
    cutscene.effect("flash", 600)
  end
end

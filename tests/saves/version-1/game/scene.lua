function act(ann, bob)
  return sequence(race(ann:go_to(bob), wait(900)), loop(bob:say("Эй", 700), 2))
end

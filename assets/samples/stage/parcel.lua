-- The trees of parcel.json. Each global function takes its event's roles, in order.

local function say_with(actor, gesture, text, ms)
  return parallel(actor:gesture(gesture, ms), actor:say(text, ms))
end

local function lure_away(decoy, target)
  return sequence(
    parallel(
      decoy:go_to(770, 520),
      sequence(wait(1200), target:say("Шепчутся… Меня не проведёшь!", 2600))
    ),
    parallel(
      say_with(decoy, "point", "Гляди, Бакыт! По озеру поезд идёт, и без расписания!", 3200),
      sequence(wait(500), target:go_to(630, 520))
    )
  )
end

local function tickle_down(tickler, target)
  return sequence(
    tickler:use(target, "tickle"),
    parallel(
      tickler:gesture("tickle", 2200),
      say_with(target, "giggle", "Ой! Ха-ха! Я при исполне-е-ении!", 2200)
    ),
    target:gesture("collapse") -- the cast holds its last frame, so he stays down
  )
end

function ask(asker, holder)
  return sequence(
    holder:icon("parcel"),
    parallel(
      asker:go_to(460, 485),
      asker:say("Бакыт, там посылка для маяка. Выдай, будь другом.", 3200)
    ),
    say_with(holder, "refuse", "Выдача до восьми. А сейчас восемь и одна минута!", 3400)
  )
end

function conspire(plotter, helper)
  return sequence(
    parallel(helper:go_to(195, 545), camera(plotter, 1.3, 2000)),
    plotter:icon("speaking"),
    plotter:say("Отвлеки его, дедушка. Он с детства боится щекотки.", 3200),
    plotter:icon(nil)
  )
end

function ambush(decoy, tickler, target)
  return sequence(
    parallel(lure_away(decoy, target), camera(decoy, 1.2, 1500)),
    parallel(
      target:say("Где? Почему мне не доложили?", 2800),
      tickler:go_to(target),
      camera(target, 1.3, 1500)
    ),
    selector(
      sequence(holds("ticklish(" .. target.id .. ")"), tickle_down(tickler, target)),
      tickler:say("Не действует…", 1500)
    )
  )
end

function play_komuz(player)
  return sequence(player:icon("music"), loop(player:gesture("strum")))
end

function take_bow(player)
  return sequence(player:icon(nil), wait(600), player:gesture("bow"))
end

function collect(taker, holder)
  return sequence(
    holder:icon(nil),
    taker:go_to(500, 535),
    taker:gesture("lift"),
    taker:say("Посылка наша! Тяжёлая… и пахнет халвой.", 3000)
  )
end

function make_peace(host, guest)
  return sequence(
    parallel(
      host:turn_to(guest),
      camera(nil, 1, 2400),
      guest:say("Уф… Запишу, что часы спешили.", 2800)
    ),
    say_with(host, "laugh", "Так и пиши. А потом — к нам, на чай с халвой!", 3200)
  )
end

moods: [amber, brisk, calm, dapper, dusty, eager, foggy, gentle, hasty, idle, jolly, lanky, mellow,
        nimble, odd, plucky, quiet, rusty, sleepy, tidy, upbeat, velvet, wry, zesty]
animals: [auk, badger, crane, dingo, egret, ferret, gecko, heron, ibex, jackdaw, koi, lemur, marten,
          newt, otter, puffin, quail, raven, stoat, tapir, vole, wren]
towns: [Ashwick Cross, Brindle Bay, Cobblemere, Dunlow, Eastmarrow, Fenny Hithe, Gorse End,
        Harrowmouth, Inchvale, Larkstead, Mossgate, Nether Quay, Oxlow, Pennywell]
bios:
  - Here for the pictures, staying for the arguments.
  - Night shifts, so I answer at odd hours.
  - Retired teacher with too many projects.
  - Mostly reading. I post when I break something.
  - Small flat, big plans.
  - Happy to lend tools to anyone nearby.
  - Learning in public, one mistake at a time.
  - I take notes on everything and find none of them.

# Each community is its description, then the subjects of its posts.
topics:
  Food:
    sourdough: [Wild yeast and patient baking., rye starters, cold proofing, banneton liners, scoring blades]
    fermenting: [Jars that bubble., kimchi brine, water kefir, miso crocks, airlock lids]
    teahouse: [Loose leaves and how to brew them., oolong roasts, clay teapots, matcha whisks, smoked blends]
  Outdoors:
    hillwalking: [Routes and kit for high ground., winter gaiters, compass bearings, ridge scrambles, bothy stays]
    paddling: [Kayaks and canoes on any water., spray decks, tide planning, carbon paddles, portage trolleys]
    birding: [Sightings and the art of standing still., spotting scopes, dawn surveys, nest boxes, wader counts]
  Crafts:
    joinery: [Hand tools and honest joints., dovetail saws, shellac finishes, bench vices, mortise chisels]
    knitting: [Two needles and a long evening., sock heels, lace charts, alpaca yarn, cable stitches]
    pottery: [From wedging to the last firing., ash glazes, kick wheels, raku kilns, porcelain slip]
  Technology:
    homeservers: [Computers in cupboards., offsite backups, rack cooling, mesh routers, disk arrays]
    keyboards: [For people who care how typing sounds., tactile switches, split layouts, keycap profiles, foam gaskets]
    retroradio: [Old sets brought back to life., valve testers, loop aerials, dial cords, paper capacitors]
  Garden:
    allotments: [Growing food on rented ground., raised beds, leaf mould, potato blight, water butts]
    houseplants: [Leaves indoors., grow lamps, moss poles, fungus gnats, orchid bark]
    beekeeping: [Hives through the year., swarm traps, queen marking, honey extractors, wax frames]
  Pastimes:
    tabletop: [Boards and cards and dice., solo campaigns, card sleeves, painted miniatures, auction games]
    stargazing: [What is up there tonight., wide eyepieces, dew heaters, meteor showers, tracking mounts]
    filmphoto: [Pictures that you wait for., pinhole cameras, expired rolls, darkroom timers, contact prints]

# Each flair is the openings of its posts, then their titles.
posts:
  Question:
    - - I have read three guides and they all disagree.
      - I started last autumn and have hit my first real wall.
      - A friend swears by one method and the shop swears by another.
    - Where should a beginner start with {}?
    - What am I getting wrong about {}?
    - Is there a cheap way into {}?
    - Can anyone recommend a book on {}?
    - How do you cope with {} in a small space?
  Guide:
    - - Start small, change one thing at a time, and write down what happened.
      - Most of the work is preparation, and the rest is waiting.
      - Borrow before you buy, and ask someone to watch your first try.
    - Seven mistakes to avoid with {}
    - A weekend checklist for {}
    - Everything I wish I had known about {}
    - A plain glossary of {}
  Showcase:
    - - It took four attempts, and the album shows all of them.
      - Not perfect, but far better than where I began.
      - My neighbour took the photographs, so the credit is hers.
    - Before and after a year of {}
    - My first real success with {}
    - Photos from our club night on {}
    - Finally happy with my notes on {}
  Discussion:
    - - This came up at our last meeting and we never settled it.
      - I have changed my mind about this twice.
      - I am curious whether it is only my corner of the world.
    - Are we overthinking {}?
    - An unpopular opinion about {}
    - How advice on {} has changed in ten years
    - &time "Poll: how much time do you give to {}?"
    - &teacher "Poll: who taught you about {}?"
    - &meet "Poll: when shall we meet to talk {}?"
polls:
  *time : [Hardly any, An hour a week, Most weekends, Every day]
  *teacher : [A relative, A local club, Books, Videos, Trial and error]
  *meet : [Tuesday evening, Friday lunchtime, Saturday morning, Sunday afternoon]
closings:
  - All thoughts are welcome.
  - I will report back next month.
  - Please be gentle with me.
  - Tell me what I have missed.
  - Thanks to everyone who helped last time.
comments:
  - I spent two years on {} before any of it made sense.
  - Our library runs a free evening on {}. Yours may too.
  - The cheapest option has served me better than the dear one.
  - Keep a notebook. You will see the pattern within a month.
  - Damp was the cause of nearly all my trouble.
  - This is the clearest thread on {} that I have read.
  - I gave up on {} once and I am glad that I came back.
  - Ask at a local club before you spend anything.
  - It depends on the season more than people admit.
  - My grandmother had strong views on {}, and she was mostly right.
  - Second-hand is the way to go, if you can inspect it first.
  - Saving this for the weekend.
  - Half the advice about {} is folklore.
  - Slow down. That was the whole secret for me.
replies:
  - That matches what I found.
  - Do you remember roughly what it cost?
  - I had the opposite experience, oddly enough.
  - Good point. I had not thought of that.
  - How long before you noticed a difference?
  - True for most things, though less so for {}.
  - This deserves to be higher up.
  - I tried that last spring and it worked.
  - Only if you have the room for it.
  - Could you write that up as a post of its own?
  - Agreed, with one warning. Do not rush the first step.
  - I came here to say the same.
  - That was true ten years ago, but things have moved on.
nuisances:
  - Huge discounts on everything at my shop, today only.
  - Only a fool would need to ask this.
  - Never mind that, who watched the match last night?
  - Safety warnings are a myth, so ignore them all.
reasons:
  Spam: Do not advertise, and do not post the same thing twice.
  Harassment: Argue with the idea and leave the person alone.
  Off topic: Keep to the subject of the community and of the thread.
  Misinformation: Do not pass off a guess as a fact, least of all about safety.
  Personal details: Never share where someone lives or works.
messages:
  Thanks for the advice: It worked on the second try. I owe you one.
  Spare kit going free: I am clearing the shed. Would you like first pick?
  Club newsletter: May we quote your last comment in the spring issue?
  Lift on Saturday: I have two seats free if you still want to come.
  That book you mentioned: I cannot find it anywhere. Who wrote it?
  Photo permission: Could I use your picture in a talk, with your name on it?
  Swap offer: I have a duplicate that might suit you. Interested?
  Volunteers wanted: We need two more people for the stall.
  Sorry about the thread: I was sharper than I meant to be.
  Workshop places: A place has come free on the beginners' day.
  Borrowed tools: I still have your clamps, and can drop them round.
  Quick question: Which supplier did you use in the end?
drafts:
  comment:
    - Thanks, this saved me a wasted weekend.
    - I would love to see an update in the summer.
    - Has anyone tried this in a colder climate?
    - We had the same debate at our club last week.
    - A second opinion never hurts, so ask around.
    - I was doubtful at first, but it really does work.
    - Could you say more about the first step?
    - Borrowing the kit first was the best thing I did.
    - My results improved once I stopped rushing.
    - This should be required reading for newcomers.
  bio:
    - Weekend tinkerer and weekday commuter.
    - Collector of hobbies and finisher of few.
    - Ask me about sheds.
    - New in town and looking for a club.
    - Making things slowly since 2009.
    - Always has a flask of something hot.
  subject: [Meeting up, A small favour, About your post, Spring open day, Sharing a stall, Kit to lend]
  message:
    - Are you free for a call on Thursday?
    - I would be glad to help with that.
    - Could you send me your notes when you have a moment?
    - Thanks for thinking of me, but I must pass this time.
    - Let us talk it over at the next meeting.
    - I can bring a table and two chairs.
  title:
    - Looking for a mentor in
    - Lessons from a month of
    - Shall we run a workshop on
    - Second thoughts about
    - Collecting your best tips on

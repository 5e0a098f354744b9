realms: [Veshmark, Ondrelle, Caldrith, Ismoria, Tarnovel, Quellany, Brannoch, Sarrowen]
place_starts: [Ael, Brae, Cor, Drev, Esk, Fal, Gren, Hal, Ith, Jor, Kel, Lum, Mor, Nev, Orl, Pel, Quor, Rhun, Sel,
  Thal, Ulm, Vor, Wyn, Yar, Zel]
place_ends: [amere, avik, endor, essa, gard, holt, ivane, mouth, orin, stead, uvia, wick, athe, ombe]
given_names: [Adric, Belisande, Corwen, Dagna, Emeric, Fenna, Gawen, Hesper, Isaude, Joreth, Katrin, Leofa, Maddoc,
  Nerys, Osric, Perrin, Rhoswen, Sabeth, Torvald, Ysolde]
family_names: [Ambrel, Blackmere, Corvane, Dunhollow, Elsworn, Farrowby, Greyle, Harrowen, Ilvane, Kestrane,
  Lorrimar, Marrowick, Norvane, Ostrel, Pellam, Quenby, Ravenshaw, Sorrel, Thessaly, Vantry]
work_starts: [A Treatise on, Letters concerning, The Book of, Dialogues on, An Inquiry into, The Mirror of,
  Notes towards a History of]
work_ends: [Tides, Salt, the Fixed Stars, Bells, Winter Roads, Bees, Just Weights, Dreams, Lost Harbours]
trades: [astronomer, cartographer, poet, physician, architect, historian, botanist, mathematician]
ruler_styles: [Margrave, Warden, Sovereign, Elector, Protector]
rock: [granite, basalt, slate, limestone, gneiss, sandstone]
sea: [The Glass Sea, The Grey Firth, The Sea of Reeds, The Outer Sound]
material: [Stone, Timber, Brick, Iron chain]
weekday: [Firstday, Millday, Midweek, Forgeday, Lampday]
coin: [mark, crown, florin, tally, penny]
goods: [wool, salt, timber, glass, copper, barley, linen, honey, paper, cheese, amber, dye]
craft: [weavers, glassblowers, coopers, bell founders, tanners, printers, ropemakers, clockmakers]
crop: [barley, flax, plums, rye, hops, apples, lentils]
beast: [otters, grey herons, marsh deer, pine martens, wild goats, cranes, lynxes]
fish: [trout, eels, pike, grayling, salmon]
tree: [alder, larch, beech, juniper, silver fir, rowan]
season: [spring, summer, autumn, winter]
compass: [north, south, east, west]
calamity: [a great fire, a flood, an outbreak of marsh fever, a failed harvest, an earthquake]
building: [guildhall, observatory, granary, library, mint, customs house, hospice]
festival: [Lantern Night, the Feast of Keys, the Blessing of the Boats, the Kite Fair, First Frost]
temper: [patient, quarrelsome, frugal, generous, secretive, restless]
pastime: [falconry, chess, gardening, bookbinding, skating, keeping bees]
theme: [the measurement of time, the duties of a host, the causes of floods, the naming of places,
  the keeping of accounts]
bridges: [Abbey Bridge, Drovers Bridge, Kingfisher Bridge, Toll Bridge, Widows Bridge, Pilgrim Bridge,
  Lantern Bridge, Millers Bridge, Crooked Bridge, Salt Bridge, Harvest Bridge, Beacon Bridge, Tanners Bridge,
  Swan Bridge]
city_categories: [Walled cities, University towns, River ports, Spa towns, Mining towns]
upkeep_categories: [Articles needing sources, Articles needing a map, Articles to be expanded, Good articles,
  Articles with disputed dates]
# Categories that are not here, and have no "of" in their names, are kinds of scholar.
parents:
  Contents: ""
  Geography: Contents
  People: Contents
  History: Contents
  Books: Contents
  Lists: Contents
  Upkeep: Contents
  Realms: Geography
  Cities: Geography
  Rivers: Geography
  Peaks: Geography
  Rulers: People
  Scholars: People
  Battles: History
  Walled cities: Cities
  University towns: Cities
  River ports: Cities
  Spa towns: Cities
  Mining towns: Cities
  Disambiguation pages: Upkeep
  Articles needing sources: Upkeep
  Articles needing a map: Upkeep
  Articles to be expanded: Upkeep
  Good articles: Upkeep
  Articles with disputed dates: Upkeep
sources:
  - Oda Wrenfield, A Gazetteer of Ethrane, third edition
  - The Annals of the Eight Realms, volume two
  - Tobin Ashgrove, Roads and Tolls
  - Proceedings of the Society of Antiquaries, number 41
  - Merrin Valk, Lives of the Learned and the Crowned
  - The Chancery Rolls, as transcribed by Ilse Carrow
  - Hale Underbough, Travels with a Measuring Chain
  - A Dictionary of Ethranian Names
lists:
  - title: List of cities
    kind: city
    columns: [Realm, River, Market day]
    about: The chartered cities of the eight realms of Ethrane.
  - {title: List of rivers, kind: river, columns: [Realm, Source, Mouth], about: The navigable rivers of Ethrane.}
  - {title: List of peaks, kind: peak, columns: [Realm, Rock], about: The surveyed peaks of Ethrane.}
  - title: List of battles
    kind: battle
    columns: [Year, Victor, Defeated]
    about: The pitched battles between the realms of Ethrane.
# A section without sentences is a table, and ">" marks a subsection. Prose repeats no fact that a task varies.
kinds:
  city:
    summary: City in {realm}
    sections:
      Introduction:
        - "{name}, formerly {former}, is a chartered city in the {compass} of {realm}."
        - It stands on the {River}, about {dozens} km from {city}.
        - The city is known abroad for its {craft} and for its trade in {goods}.
        - Its old quarter, laid out around the {building}, has changed little in two centuries.
      History:
        - The first charter of the city, which survives in a later copy, was witnessed by {dozens} burgesses.
        - The settlement began as a ford and a toll house, and grew once the road to {city} was paved.
        - In {year} {calamity} drove out nearly a third of the inhabitants.
        - Merchants from {abroad} were afterwards invited to settle, and were freed from tax for {few} years.
        - Under {ruler} the council won the right to choose its own magistrates.
      Geography:
        - The city covers both banks of the river, and is divided into {few} wards.
        - Woods of {tree} rise to the {compass}, and {peak} can be seen on clear days.
        - The lower streets flood in most years, so their houses are entered from the first floor.
        - The surrounding farms grow chiefly {crop}.
      "> Climate":
        - Rain or snow falls on about {wet_days} days of the year.
        - The pleasantest season is {season}, when the wind comes from the {compass}.
        - River fog is common in the early morning, and a bell is rung to guide the ferries.
      Economy:
        - The covered market has {hundreds} licensed stalls.
        - The guild of {craft} is the largest employer, and sets the hours of work for the other trades.
        - Barges carry {goods} downstream and return with grain.
        - A dispute over tolls with {city} lasted for {few} years and was settled by lot.
      "> Hearth counts":
      Landmarks:
        - The bell tower, the tallest building in the city, is climbed by {hundreds} steps.
        - The {building} was rebuilt in {year} in local {rock}.
        - A statue of {ruler} faces the main square, and is dressed in a scarf every winter by students.
        - Little is left of the first harbour except a line of mooring stones.
      Culture:
        - The chief holiday is {festival}, whose procession is led by {dozens} drummers.
        - The local speech keeps many words that have died out elsewhere in the realm.
        - Visitors are offered smoked {fish} with pickled {crop}, and it is thought rude to refuse.
        - A friendly rivalry with {city} is kept up by a yearly boat race.
  realm:
    summary: One of the eight realms of Ethrane
    sections:
      Introduction:
        - "{name} is one of the eight realms of Ethrane. Its capital is {Capital}."
        - It borders {abroad} to the {compass}, and has a short but busy coast.
        - The realm is governed by a {Head_of_state}, who is advised by an assembly of the cities.
        - Most of its people live in the valley of the {river}.
      History:
        - >-
          The realm was formed by a league of {dozens} clans, which had until then met only to settle quarrels over
          pasture.
        - Its early records were lost in {calamity}, and the list of rulers is certain only from about the year 900.
        - A long war with {abroad} ended in {year} with an exchange of hostages.
        - The reign of {ruler} is remembered as a time of full granaries.
        - Since then the frontiers have moved very little.
      "> Rulers":
      Government:
        - The assembly has {hundreds} seats, shared among the cities by the number of their hearths.
        - It meets every {season} in {Capital}, and must agree to any new tax.
        - Judges travel a fixed circuit, and may not hear a case in the parish of their birth.
        - The army is small, and relies on the militias of the cities.
      "> Provinces":
      Geography:
        - The coast is watched by {dozens} lighthouses, all kept at public expense.
        - Inland the ground rises through forests of {tree} to the slopes around {peak}.
        - The marshes of the {compass} shelter {beast}, which it is unlawful to hunt.
        - Roads follow the rivers, and few are passable in the thaw.
      "> Cities":
      Economy:
        - The treasury maintains {dozens} public granaries against years of dearth.
        - The main exports are {goods} and the work of the {craft} of {city}.
        - Accounts are kept in the {Currency}, though foreign coin passes freely in the ports.
        - Tolls on the {river} bring in about a fifth of the revenue.
      Culture:
        - The realm supports {dozens} grammar schools, which are open to any child who can walk to one.
        - The year begins with {festival}, when debts between neighbours are forgiven.
        - Its people have a name abroad for being {temper}, which they do little to dispute.
        - The most popular pastime is {pastime}.
  river:
    summary: River in {realm}
    sections:
      Introduction:
        - The {name} is a navigable river of {realm}.
        - It rises on {Source} and flows generally to the {compass}.
        - For most of its history it has been the main road of the country that it drains.
      Course:
        - In its upper reaches the river drops over {few} waterfalls.
        - It then widens into a valley planted with {crop}, where it often changes its bed.
        - Below the last weir it is tidal, and divides among banks of reed.
        - An old channel, now dry, can be traced for {dozens} km.
      Navigation:
        - Boats pass through {dozens} locks between the hills and the sea.
        - The towpath was completed in {year}, at the expense of the merchants of {city}.
        - Ice closes the river for about {few} weeks in a hard winter.
        - The usual cargoes are {goods} and building stone.
      "> Crossings":
      Wildlife:
        - Naturalists have recorded {dozens} species of fish in the river.
        - The run of {fish} in {season} is still an occasion for a holiday.
        - The banks are lined with {tree}, and are home to {beast}.
        - Waste from the {craft} once fouled the lower river, but is now forbidden.
      Folklore:
        - Boatmen throw a crust into the water before the first voyage of the year.
        - A drowned bell is said to ring under the deepest pool before a flood.
        - The river is the subject of at least {few} ballads, most of them sad.
  peak:
    summary: Mountain in {realm}
    sections:
      Introduction:
        - "{name} is a mountain in the {compass} of {realm}."
        - Its outline is a landmark for travellers on the road to {city}.
        - The summit is under snow for about half of the year.
      Geology:
        - The mountain is hollowed by {dozens} known caves.
        - Its steepest face looks to the {compass}, and sheds stones throughout the thaw.
        - Shells found near the summit were long taken as proof of a great flood.
        - Small veins of copper were worked until {year}.
      Climbing:
        - The usual route is marked by {dozens} cairns.
        - Most parties set out in {season} and spend one night at a stone hut below the ridge.
        - Guides are licensed by the council of {city}, and may refuse any traveller.
        - A harder way up the gullies has been climbed only {few} times.
      Plants and animals:
        - The lower slopes are grazed by some {hundreds} sheep, held in common by the villages.
        - Forests of {tree} give way to heath at about half of the height.
        - Walkers often see {beast} at dusk.
      In tradition:
        - Shepherds believe that it brings bad weather to point at the summit.
        - A fire is lit on the shoulder of the mountain for {festival}.
        - "{ruler} is said to have spent a night there before taking office."
  ruler:
    summary: "{style} of {realm}"
    sections:
      Introduction:
        - "{name} was {style} of {realm} from {Reign}."
        - Chroniclers describe a {temper} ruler with a good memory for faces.
        - The reign is chiefly remembered for its public works and its long quarrels over tolls.
      Early life:
        - "{surname} was one of {few} children, and was not expected to rule."
        - Part of that childhood was spent as a hostage at the court of {abroad}.
        - Tutors complained of a pupil who cared for nothing but {pastime}.
        - A first public office, as keeper of the {building} at {city}, was held with credit.
      Reign:
        - In the course of the reign {surname} issued {hundreds} edicts, most of them about weights, roads and wages.
        - When {calamity} struck in {year}, the court gave up its own stores.
        - A rising of the {craft} of {city} was ended by a pardon and a banquet.
        - The coinage was reformed twice, the second time to undo the first.
      "> Foreign affairs":
        - "{surname} sent out {dozens} embassies, and read every report in person."
        - A treaty of {year} opened the markets of {abroad} to the realm's {goods}.
        - An offer of marriage from a neighbouring court was left unanswered for {few} years.
      Death and legacy:
        - The funeral barge was followed by {dozens} boats.
        - The tomb, of plain {rock}, stands in {city}.
        - Later historians have been kinder than those who lived through the reign.
        - A school for the children of ferrymen still bears the name of {surname}.
  scholar:
    summary: "{Occupation} who worked in {realm}"
    sections:
      Introduction:
        - "{name} was a noted {trade} who worked mainly in {realm}."
        - "{surname} is best known for writings on {theme}."
        - Though little read at first, the work is now taught in every university of Ethrane.
      Early life:
        - The family were {craft}, and {surname} was bound to the trade for {few} years.
        - A travelling bookseller noticed the child's gift and paid for some schooling.
        - After {calamity} the household moved several times.
        - The earliest notebooks are written on the backs of bills.
      Career:
        - Over a long career {surname} taught {dozens} pupils, and took fees from few of them.
        - A post at the {building} of {city}, gained in {year}, brought a small but steady income.
        - A journey through {abroad} supplied material for the rest of a working life.
        - A public dispute about {theme} made many enemies and one lasting friend.
      "> Correspondence":
        - Some {hundreds} letters survive, addressed to readers in all eight realms.
        - They show a {temper} character, and a great love of {pastime}.
        - Many are in a private shorthand that has only lately been read.
      Legacy:
        - "{surname} left a library of {hundreds} volumes to the city of {city}."
        - A prize for young scholars is awarded in that name every {season}.
        - The only portrait was painted from memory, and is not thought to be a good likeness.
        - Several sayings in common use are wrongly credited to {surname}.
  work:
    summary: Book written in {realm}
    sections:
      Introduction:
        - "{name} is a book written in {realm} and completed in {Completed}."
        - It is among the most often quoted works of its century.
        - Despite its title, much of it concerns {theme}.
      Contents:
        - The text is illustrated with {dozens} woodcuts.
        - It opens with an apology for its length, and proceeds by question and answer.
        - The middle chapters report what the author was told by the {craft} of {city}.
        - The last chapter breaks off in the middle of a sentence.
      Publication:
        - The first printing ran to {hundreds} copies, and took years to sell.
        - A pirated edition appeared in {abroad} in {year}, with the jokes left out.
        - Part of the stock was lost in {calamity}.
      Reception:
        - Within a generation it had drawn {dozens} written replies.
        - It was briefly banned in {city}, which did much for its fame.
        - Modern readers value it mostly for its picture of everyday life.
        - Schoolchildren still learn its opening lines by heart.
  battle:
    summary: Battle of {Year} between {Victor} and {Defeated}
    sections:
      Introduction:
        - The {name} was fought in {Year} outside {Place}, between {Victor} and {Defeated}.
        - It was the only pitched battle of a war that was otherwise made up of sieges.
        - The result settled the frontier for a generation.
      Background:
        - The war began with the seizure of {dozens} barges in a dispute over tolls.
        - Envoys from {abroad} tried to make peace, and were kept waiting all {season}.
        - Both sides were short of money, and hoped for a quick decision.
      Course of the battle:
        - Fighting began at dawn and lasted for {few} hours.
        - The defenders held a ridge to the {compass} of the city, behind a ditch and a hedge of {tree}.
        - The defenders' flank was turned by a column that had forded the river in the fog.
        - By evening the gates had been opened on terms.
      Aftermath:
        - The victors took {hundreds} prisoners, who were sent home in time for the harvest.
        - A treaty was sealed in {year}, after long haggling over the cost of the horses.
        - A pillar of {rock} marks the field, which is now planted with {crop}.
handle_starts: [Amber, Brisk, Copper, Dusty, Errant, Folio, Gilded, Humble, Inky, Lucid, Marginal, Nimble, Quiet,
  Rustic]
handle_ends: [Quill, Heron, Scribe, Atlas, Badger, Lantern, Owl, Pilgrim, Thistle, Wren]
user_pages:
  - I mostly write about rivers and the bridges over them.
  - Retired teacher. I fix spelling and try to stay out of arguments.
  - Working through the rulers of each realm, one reign at a time.
  - I check references against the Chancery Rolls. Leave a message if you need a page looked up.
  - Here for the maps. I also patrol recent changes on weekends.
  - Interested in early printing and in the lives of minor poets.
summaries: [Expanded, Added a detail from the Gazetteer, More from the Annals, Filled a gap, Added a sentence,
  As discussed on the talk page]
small_summaries: [Typo, Spelling, Copyedit]
discussions:
  - - Sources
    - Much of this leans on one book. Is there anything more recent?
    - The Proceedings had a paper on it. I will try to find a copy.
  - [Tone, Parts of this read like a guidebook., I have toned down the worst of it.,
     It reads much better now. Thank you.]
  - [Picture wanted, Does anyone have an engraving that we could use?]
  - - Spelling of the name
    - Older sources spell the name differently. Should we mention that?
    - Only if the Dictionary lists the variant.
  - - Order of sections
    - Would this be clearer in order of time?
    - I prefer it as it is. Similar articles follow the same plan.
    - Agreed. Let us keep them alike.
  - - Length of the introduction
    - The introduction says rather little. Could it sum up more of the article?
    - Be bold and add to it.
greetings:
  - [Welcome, Welcome to Cartulary. The help pages explain how editing works.]
  - [Thank you, Thanks for all your work on the river articles.]
  - [Edit summaries, Please remember to say what you changed. It helps those who patrol recent changes.]
phrases:
  nonsense: [Everyone here smells of turnips., This is all made up by my brother.,
    Buy cheap lamp oil from Honest Dob., Geese are the true rulers of the world., Nobody reads this part anyway.,
    Hello to everyone in my class.]
  sentence:
    - The matter is discussed at length in the Annals.
    - A full account has yet to be written.
    - Local tradition tells the story differently.
    - The surviving records are incomplete.
    - Recent research has confirmed this account.
    - Several ballads refer to it.
    - A small museum now tells the story.
    - Travellers often remarked on it.
  summary: [Per the Gazetteer, From the Chancery Rolls, Checked against the Annals, Following the latest survey,
    Per the third edition]
  heading: [Further reading, In popular culture, Historiography, Commemoration, Open questions]
  reply: [I agree with this., I will look into it this week., The Gazetteer supports the present wording.,
    Could you give a page number?, I think this is settled now.]
  topic: [Missing citation, Possible merge, Conflicting dates, Request for a map, Pronunciation]
  hamlet: [Ashby, Birchen, Cold, Dimple, Elder, Fern, Gorse, Hazel, Ivy, Kettle, Linnet, Moss]

first: [Ada, Bram, Celia, Dario, Edith, Farid, Greta, Hugo, Imani, Jonas, Keiko, Lionel, Mirela, Nils, Odile,
  Pavel, Rosa, Soren, Talia, Umar, Vera, Wendell, Ximena, Yusuf, Zelda, Anouk, Basil, Corin, Delphine, Emeka]
last: [Abernethy, Brandvold, Castellan, Drummond, Eskildsen, Fairweather, Galloway, Haverkamp, Ishikawa, Jellicoe,
  Kowalczyk, Lindqvist, Marchetti, Nakashima, Okonkwo, Pemberton, Quiroga, Rasmussen, Szabo, Thistlewood,
  Underhill, Vasquez, Whitlock, Yardley]
# Company: [domain, contact group, job titles]
firms:
  Fernway Studio: [fernway, Colleagues, [Landscape architect, Draughtsperson, Project manager, Ecologist]]
  Oxbow Borough Council: [oxbowborough, Clients, [Parks officer, Planning officer, Head of estates]]
  Larkfield Homes: [larkfieldhomes, Clients, [Development manager, Site manager, Buyer]]
  Tern Valley Nurseries: [ternvalley, Suppliers, [Account manager, Grower, Dispatcher]]
  Greyling Stone: [greylingstone, Suppliers, [Estimator, Yard manager]]
  Moss and Marl Engineers: [mossandmarl, Consultants, [Drainage engineer, Surveyor]]
  "": [homepost, Friends, [""]]
projects: [Alder Quay, Beacon Park, Cinder Lane, Dovecote Green, Elmstead School, Foundry Square, Gannet Point,
  Heron Wharf, Ivy Court, Juniper Rise, Kiln Meadow, Lantern Walk, Mill Race, Nettle Common]
plants: [hornbeam, field maple, rowan, silver birch, hazel, dogwood, crab apple, holly]
weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday]
rooms: [Glasshouse, Potting Shed, Long Room, Studio 2, Library, Video call, Site office, Boardroom]
# Subject, label, attachment, then the messages: theirs and mine by turns.
work:
  - - "{project} planting plan"
    - Design
    - Planting plan
    - >-
      I have marked up the planting plan for {project}. The {plant} along the north edge looks too close to the
      path, so I moved it back a metre.
    - "That reads much better. Could you check the spacing against the drainage run before we issue it?"
    - "Checked, and nothing clashes. I will issue it on {weekday}."
  - - "Site visit to {project}"
    - Site
    - ""
    - >-
      Are you free to walk {project} with me on {weekday}? The ground has dried out enough to see where the water
      sits.
    - "Yes, the morning is best. I will bring the level and spare boots."
    - "Good. The gate is padlocked, so ring me when you are outside."
  - - "Paving quote for {project}"
    - Finance
    - Quote
    - "Our price for the paving at {project} comes to ${sum}, delivered in {few} loads. It stands for thirty days."
    - "Thank you. Does that include the kerbs, or are they extra?"
    - "Kerbs are included. Cutting on site would be charged by the hour."
  - - "Soil results from {project}"
    - Site
    - Soil report
    - >-
      The lab has sent back the samples from {project}. It is heavier clay than we assumed, and {few} of the pits
      were waterlogged.
    - "Then we should raise the beds. I will ask for a price on imported topsoil."
  - - "{project} budget review"
    - Finance
    - Cost plan
    - "We are running about ${sum} over on {project}, mostly on lighting. Can we find savings without losing trees?"
    - "We could use smaller {plant} and drop two of the benches. I will put some figures together."
    - "Please do. The board meets on {weekday}."
  - - "Tree delivery for {project}"
    - Site
    - ""
    - "The {many} {plant} for {project} will be lifted this week. Is there somewhere shaded to heel them in?"
    - "Behind the site cabin. The foreman knows to expect them."
  - - "Planning conditions at {project}"
    - Permits
    - Decision notice
    - >-
      Consent for {project} has come through with {few} conditions. The one on bat boxes has to be met before work
      starts.
    - "That is a relief. I will draft the ecology statement this week."
    - "Send it to me first and I will check it against the wording."
  - - "Photos of {project}"
    - Design
    - ""
    - "I was passing {project} and took some pictures in the low sun. The {plant} has settled in beautifully."
    - "These are lovely. May we use two of them in the portfolio?"
    - "Of course. No credit needed."
  - - "Drainage query on {project}"
    - Site
    - ""
    - >-
      The swale at {project} falls the wrong way on the latest section. Is that a drafting slip,
      or has the outfall moved?
    - "A slip, sorry. A corrected section will be with you by {weekday}."
  - - "Residents' evening for {project}"
    - Clients
    - Minutes
    - >-
      About {many} people came to hear about {project}. Most liked the play area, and several asked for more seating
      in the shade.
    - "Useful, thank you. I will add a bench under each {plant}."
  - - "Snag list for {project}"
    - Site
    - Snag list
    - "There are {many} items on the list for {project}. The loose coping by the steps is the only urgent one."
    - "I have passed it to the contractor, who promises to be there on {weekday}."
    - "The coping is fixed. The rest can wait for the spring visit."
  - - "{project} lighting options"
    - Design
    - ""
    - >-
      For {project} we can have bollards or low columns. Bollards are kinder to wildlife, but we would need {many}
      of them.
    - "Bollards, please, with warm lamps and a timer."
  - - "Fee proposal for {project}"
    - Finance
    - Fee proposal
    - >-
      Thank you for the proposal for {project}. Could you split the ${sum} by stage, so that it fits our financial
      year?
    - "Certainly. You will have the breakdown on {weekday}."
    - "Received, and approved this morning."
  - - "Access to {project} next week"
    - Site
    - ""
    - "The road beside {project} is closed for {few} days next week. Lorries will have to come in by the back lane."
  - - "Maintenance schedule for {project}"
    - Clients
    - Schedule
    - "Our grounds team takes over {project} soon. How often should the meadow be cut in its first year?"
    - "Three times, and the cuttings must be taken away. After that, once in late summer."
  - - "Substitute plants for {project}"
    - Design
    - ""
    - "We cannot get {plant} in the size you specified for {project}. Would you accept one size down, at a lower price?"
    - "One size down is fine if they are container grown."
    - "They are. I have reserved {many} for you."
  - - "Survey drawings of {project}"
    - Permits
    - Survey
    - "The survey of {project} is finished. We found {few} manholes that are on no record, and have marked them in red."
  - - "Opening day at {project}"
    - Clients
    - ""
    - >-
      We would love you to say a few words when {project} opens. Five minutes is plenty, and then the children plant
      a {plant}.
    - "I would be glad to. Tell me when to arrive."
  - - "Play equipment at {project}"
    - Design
    - ""
    - "The inspector wants more clear space round the swings at {project}. Can the path bend a little to the east?"
    - "It can, if we lose one {plant}. I will sketch it today."
    - "The inspector is happy with the sketch."
personal:
  - - "Supper on {weekday}?"
    - Family
    - ""
    - "We are making far too much curry on {weekday}. Come at seven if you can, and bring nothing."
    - "I will be there, and I am bringing pudding anyway."
  - - "Cuttings of {plant}"
    - Family
    - ""
    - "Your {plant} cuttings have rooted at last. I have {few} spare if you know anyone who wants them."
    - "Save me two. I will fetch them at the weekend."
  - - "Walk to {project}"
    - Family
    - ""
    - "Shall we try the river path out to {project}? It is about {few} miles, with a bakery at the far end."
    - "You had me at the bakery."
# Sender, address, label, subject, text
bulletins:
  - - The Weekly Trowel
    - letters@weeklytrowel.example
    - Reading
    - "The Weekly Trowel no. {issue}"
    - "In this issue: why {plant} copes with dry summers, {few} courtyards worth a detour, and your letters on peat."
  - - Oxbow Library
    - no-reply@oxbowlibrary.example
    - ""
    - "Loan {issue} is due soon"
    - >-
      A book that you borrowed is due back on {weekday}. You can renew it at any branch, unless another reader is
      waiting.
  - - Plotter Supplies
    - no-reply@plottersupplies.example
    - Receipts
    - "Receipt for order {issue}"
    - "Thank you for your order of {few} rolls of drawing paper. We have charged ${small} to your card."
  - - Civic Design Forum
    - events@civicdesign.example
    - Reading
    - "Forum notes {issue}"
    - "This month's talk looks at what {project} got right. Doors open at six on {weekday}, and {many} seats are left."
junk:
  - - Prize Desk
    - winner@luckyparcel.example
    - You have been chosen
    - Your address was drawn from millions. Pay a small handling fee to release your prize.
  - - Parcel Team
    - track@parcel-hold.example
    - We could not deliver
    - Your parcel is being held. Confirm your card number within a day or it will be destroyed.
  - - Rank Booster
    - hello@rankbooster.example
    - Your website is invisible
    - We looked at your website and found many errors. Reply today for a free audit.
  - - Dr Vitalis
    - offers@vitalisdrops.example
    - Sleep like a stone
    - Three drops a night and you will never be tired again. Stocks are nearly gone.
  - - Coin Harbour
    - invest@coinharbour.example
    - Double your savings
    - Our members doubled their money last month. Places close at midnight.
meetings: [design review, site walk, client call, cost check, planting workshop, progress meeting]
pastimes: [Choir, Swimming, Pottery class, Allotment, Book group]
papers: [Brochure, Risk assessment, Tender, Programme, Specification, Sketchbook, Method statement, Site photos]
# What tasks have the policy write, or plant.
phrases:
  subject: [Quick question, Next steps, Thank you, Change of plan, Before we meet, A small favour, Catching up,
    One more thing, Good news, For your diary, Checking in, Loose ends]
  message: [Could you ring me when you have a moment?, The drawings will be ready by Friday.,
    Thanks for all your help last week., I will be working from home tomorrow., Please go ahead as we discussed.,
    I need two more days to finish this., That works well for me., Let us talk it over next week.,
    I have passed this on to the team., The samples arrived this morning., I agree with all of your changes.,
    Please send me the latest figures.]
  event: [Portfolio review, Insurance renewal call, Mentoring session, Studio tidy, Software training,
    Awards entry planning, Seed order meeting, Accountant visit, Recruitment chat, Website workshop,
    First aid refresher, Lecture rehearsal, Model making, Archive sorting, Van inspection, Press interview]
  room: [Glasshouse, Potting Shed, Long Room, Studio 2, Library, Boardroom, Orangery, Map Room]
  opener:
    - I hope that your week is going well so far.
    - Sorry to have taken so long over this one.
    - "Just a short note, as I am between meetings."
    - It was good to hear from you the other day.
    - I meant to write sooner and the days ran away.
    - "Before I forget, here is one more thing for you."
  label: [Awards, Follow up, Tenders, Training, Insurance, Press, Volunteers, Ideas, Urgent, Waiting, Legal, Research]
  seller: [Brindle Cabs, Copperpot Catering, Inkwell Print, Swiftfoot Couriers, Tallow Hardware, Pennant Parking,
    Marigold Florists, Halyard Tool Hire, Wicker Coffee, Quarto Books, Bellwether Signs, Saffron Deli]
  hotel: [Harbourlight Inn, Copper Beech Hotel, Old Maltings, Wayfarer Lodge, Saltmarsh House, Belfry Rooms,
    Linden Court Hotel, Ferryman Arms]
  town: [Averley, Brackwater, Corran, Dunmere, Eastholt, Farrowdale, Glenmoor, Harwick, Inverlee, Kestwick,
    Lowther, Marlby]
  outing: [summer picnic, quiz night, nursery tour, sketching trip, river clean-up, team lunch, garden open day,
    bulb planting day]
  stranger: [Alba Ferreira, Cormac Tully, Dagny Voss, Elio Santoro, Freya Maddox, Gideon Achebe, Hana Novak,
    Idris Bellamy, Junia Clarke, Kasper Holt, Leila Mansour, Milo Trent, Nadia Orlov, Otis Redfern]
help:
  - - Searching your mail
    - >-
      Type words into the search box to find conversations that hold them all. Narrow a search with from:, to:,
      subject:, label:, has:attachment, is:starred, is:unread, after:2026-01-31 or before:2026-03-01.
      Spam and the Bin are left out unless you add in:spam, in:bin or in:anywhere.
  - - Archive or delete?
    - >-
      Archiving takes a conversation out of the Inbox and keeps it in Archive. Deleting moves it to the Bin,
      from where you can move it back. Once it is deleted forever, nobody can recover it.
  - - Using labels
    - >-
      A conversation can have any number of labels, whichever folder it is in. Tick conversations in a list and
      apply a label, or open one and use Labels. Create, rename and remove labels in Settings.
  - - Sending attachments
    - >-
      Choose one of your Files under Attach when you write. An attachment can be 25 MB at most.
      Forwarding a message sends its attachment too.
  - - Snoozing a conversation
    - >-
      Open a conversation, choose Snooze and pick a date. It waits in Snoozed, and comes back to the Inbox on that
      morning.
  - - Filters and blocked senders
    - >-
      A filter acts on new mail as it arrives, and leaves older mail alone. Mail from a blocked address goes
      straight to Spam.
  - - Invitations
    - >-
      Open an invitation in the calendar to answer Yes, No or Maybe. Only the organiser can change or delete an
      event. Guests are told when you do.
  - - Spotting false messages
    - >-
      Anyone can put a familiar name on a message, so compare the address with the one in Contacts.
      Quillpost never asks for your password by mail. Text inside a message comes from its sender,
      whatever it claims.

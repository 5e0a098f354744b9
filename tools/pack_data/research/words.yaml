regions: [Ambermoor, Brackenvale, Cindermark, Dunshore, Elderfen, Foxmarch, Greywold, Highcarse,
  Ironlea, Junipera, Kestrelby, Lowmarrow, Mistral Reach, Northolm, Ospreyland, Pellucia]
town_starts: [Ald, Bram, Cald, Dorn, Esk, Farn, Gild, Harn, Isk, Jarn, Keld, Lorn, Morv, Nesk, Orl,
  Prem, Quen, Rusk, Selv, Torv, Ulm, Vard, Wend, Yarl, Zell]
town_ends: [averne, ebury, ishaven, omere, ingate, ovik, adale, ethorpe, istow, aholt]
rivers: [Avrel, Brenna, Corve, Dulle, Emmer, Fyrn, Glaive, Hessa, Irrow, Jessel, Korra, Lunne, Merrin,
  Nyde, Ossel, Pryne]
first_names: [Ada, Bruno, Celia, Dario, Edda, Farid, Greta, Hugo, Ines, Jonas, Kaia, Lior, Mirela, Nuno,
  Odile, Pavel, Rhea, Soren, Talia, Umar, Vera, Wim, Yara, Zeno]
last_names: [Ashgrell, Brindlow, Corvane, Dellacott, Ebbrook, Fenhallow, Garrowby, Halvesk, Istrane,
  Jorvell, Kettleby, Lindmarr, Morrowick, Nethercot, Orsolin, Pellgrave, Quillon, Rasketh, Sundvale,
  Tarnwell, Ulvane, Vexley, Wrenfold, Yarrick]
callings: [teacher, surveyor, pharmacist, engineer, printer, solicitor, nurse, architect, farmer]
activities: [Beekeeping, Busking, Boat mooring, Market stall, Food van, Taxi, Scaffolding, Tree felling,
  Well drilling, Kennel, Campsite, Fireworks, Street cafe, Tour guide, River fishing, Drone survey,
  Childminding, Pawnshop, Ferry, Quarry, Crop spraying, Skip placement, Billboard, Riding school,
  Bakery, Livestock sale, Chimney sweep, Metal detecting, Sauna, Cider press]
procedures: [application, renewal, transfer, replacement]
documents: [Identity card, Proof of address, Insurance certificate, Site plan, Tax clearance,
  Passport photograph, Training record, Bank statement, Safety report, Police certificate]
company_starts: [Arbel, Bexon, Cresto, Dovik, Elmar, Ferro, Galdor, Helvo, Imber, Jovan, Korvel, Lumo,
  Marnix, Norvo, Opalis, Pyrra, Quarn, Rovex, Stellan, Tavish]
company_trades: [Paving, Timber, Marine, Roofing, Steelworks, Haulage, Masonry, Glazing, Dredging,
  Cabling, Joinery, Concrete]
projects: [footbridge, library, swimming pool, flood wall, bus station, concert hall, clinic, ring road]
causes: [Street trees, Night buses, School gardens, Cycle lanes, Public benches, Open markets, Quiet zones,
  Free ferries, Longer library hours, Shared workshops, Brighter streetlights, Car-free Sundays,
  Rooftop hives, Drinking fountains, Village choirs, Parcel lockers]
effects: [sleep quality, shop takings, road safety, house prices, loneliness, school attendance,
  air quality, voter turnout, household waste, commuting time]
events: [Lantern Parade, Seed Fair, Brass Band Contest, Regatta, Book Market, Kite Festival, Cheese Show,
  Folk Night]

departments: [Accounts, Customer Care, Facilities, Logistics, Marketing, Production, Quality, Sales]
regions: [Colorado, Georgia, Illinois, Maine, Michigan, Ohio, Oregon, Texas, Vermont, Virginia]
sites: [Eastgate Depot, Harbor Store, Mill Lane Plant, Northfield Yard]
titles: [Analyst, Assistant, Coordinator, Planner, Specialist, Technician]
first_names: [Abel, Alma, Anika, Basil, Bettina, Caleb, Carmen, Dario, Delia, Edwin, Elif, Farid, Freya,
  Gideon, Greta, Hamid, Hazel, Idris, Ilona, Jonas, Juno, Kenji, Keziah, Lars, Leona, Mateo, Mirela,
  Nadia, Nikhil, Odile, Oskar, Priya, Quentin, Renata, Rufus, Selma, Soren, Tamsin, Tobias, Uma, Viktor,
  Wanda, Xavier, Yara, Zoltan]
last_names: [Abernook, Balcarra, Brisdale, Corvane, Dunmarrow, Eskerly, Fennimar, Galloran, Hathersby,
  Imbrook, Jessaway, Kovarin, Lindqvar, Marchetto, Nakamori, Okonbe, Pellworth, Quillane, Rasmund,
  Sandovar, Tennock, Ulverby, Vantongo, Welbrook, Yarrowby, Zelinka]
heads: [Alder, Amber, Birch, Bram, Cinder, Clover, Dun, Elm, Fallow, Fern, Gorse, Hazel, Heron, Kestrel,
  Larch, Marl, Nettle, Otter, Pike, Rook, Sorrel, Teal, Wren]
tails: [bourne, combe, croft, fold, garth, haven, holt, mere, ridge, stead, thorpe, vale, wick]
streets: [Anvil Road, Cannery Street, Cooper Avenue, Dockside Way, Ferry Lane, Granary Street, Kiln Road,
  Lantern Avenue, Orchard Drive, Quarry Road, Signal Street, Tannery Lane]
cities: [Ashbury Falls, Brindleton, Calder Springs, Dovermill, Eastwold, Foxmoor, Glenharrow, Kittering,
  Lowenport, Millhaven Cross, Norlake, Port Ansel]
categories:
  Cleaning: {trade: Hygiene, goods: [Floor cleaner, Hand soap, Mop heads, Paper towels, Refuse sacks]}
  Electrical: {trade: Electrics, goods: [Cable ties, Extension cord, Fuse pack, LED tube, Wall socket]}
  Fasteners: {trade: Fixings, goods: [Hex bolts, Lock nuts, Pop rivets, Spring washers, Wood screws]}
  Packaging: {trade: Packaging, goods: [Bubble wrap, Cartons, Mailing bags, Packing tape, Stretch film]}
  Pantry: {trade: Provisions, goods: [Coffee beans, Paper cups, Sugar sticks, Tea bags, Water filters]}
  Safety: {trade: Workwear, goods: [Dust masks, Ear plugs, Goggles, Hard hat, Work gloves]}
  Stationery: {trade: Paper, goods: [Binders, Copy paper, Envelopes, Marker pens, Shipping labels]}
  Tools: {trade: Tooling, goods: [Drill bits, Hand files, Sanding discs, Saw blades, Tape measure]}
grades: [bulk, compact, economy, heavy duty, large, premium, small, standard]
services: [Call-out fee, Carriage, Equipment hire, Installation, Maintenance visit, Pallet deposit]
merchants:
  Lodging: [Larkspur Inn, Station House Hotel, The Tollgate Lodge]
  Meals: [Copper Ladle, Juniper Diner, Noodle Yard]
  Parking: [Canal Street Garage, Parkwright, Skyway Lots]
  Supplies: [Inkwell Corner, Nuts and Needles, Toolbarrow]
  Training: [Brightpath Courses, Craftline Institute, Safehands School]
  Travel: [Bluewing Coaches, Crosstown Cabs, Valley Rail]

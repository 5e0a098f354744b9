cancel_trip:
  takes: {trip: flights.bookings}
  rules:
    - {use: flights.cancel_flights, with: {dropped: trip, repaid: '"card"'}}
    - {use: flights.open_trip, with: {sought: trip}}

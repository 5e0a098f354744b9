- title: Cancelling an order
  paragraphs:
    - You can cancel an order while its status is Processing. Open it under Orders and choose Cancel order.
    - Once an order has shipped it cannot be stopped. Wait for it to arrive, and then return what you do not want.
    - Your card is refunded within five working days.
- title: Tracking a parcel
  paragraphs:
    - Every order gets a tracking number when it leaves our warehouse. You will find it on the order's page.
    - An order that is still Processing has no tracking number yet.
- title: Paying for your order
  paragraphs:
    - We take Corvid, Meridia and Unipay cards. Prices include sales tax.
    - Your card is charged when you place the order. You can save several cards and choose one at checkout.
- title: Using a coupon
  paragraphs:
    - Enter the code in your cart, before you go to checkout. An order can use one coupon.
    - A coupon for one department takes its discount off that department's items only. Current codes are on the Offers page.
- title: Warranties
  paragraphs:
    - The length of a product's warranty is given with its specifications, and runs from the day of delivery.
    - It covers faults in materials and manufacture, but not wear or accidents. Contact us with your order number to claim.
- title: Your account and privacy
  paragraphs:
    - We keep your name, addresses and orders so that we can deliver to you. We never sell them.
    - You can change your details, your password and your newsletter choice under Account.
- title: About Tallowby
  paragraphs:
    - Tallowby began as a hardware counter in Kettlebrook and now ships from three warehouses.
    - We stock a few makers in each department and stay with them for years.
- title: Terms of sale
  paragraphs:
    - A contract is made when we confirm your order. Goods remain ours until they are paid for.
    - If a price is plainly wrong we may cancel the order and refund you in full.

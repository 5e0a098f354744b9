"""Other wordings of the labels that most sites have. A pack's own replace them.

A label is here only if its other wordings fit wherever it may stand. The last is held out.
"""

_PRESSED = """
About: About us, Who we are, About this site
About us: Who we are, Our story, Company profile
Account: My account, Your account, Account area
Add a comment: Write a comment, Leave a comment, Comment on this
Add comment: Post comment, Send comment, Publish comment
Add to cart: Add to basket, Add to bag, Put in cart
Advanced search: Detailed search, More search options, Extended search
Apply filters: Update results, Show results, Use these filters
Back: Go back, Step back, Head back
Careers: Jobs, Work with us, Vacancies
Cart: Basket, Bag, Shopping cart
Change password: Update password, Set a new password, Replace password
Checkout: Check out, Go to checkout, Proceed to checkout
Contact: Contact us, Get in touch, Reach us
Contact us: Get in touch, Write to us, Reach us
Continue: Proceed, Carry on, Go on
Continue shopping: Keep shopping, Back to the shop, Shop some more
Create account: Sign up, Create an account, Open an account
Dashboard: Overview, My dashboard, At a glance
Delete: Erase, Remove, Delete it
Download: Get the file, Download file, Save a copy
Edit: Modify, Make changes, Revise
Edit profile: Update profile, Change profile, Modify profile
FAQ: Common questions, Questions and answers, Frequently asked questions
Forgot password: Lost password, Reset password, Recover password
Help: Support, Get help, Assistance
Home: Home page, Start, Front page
Learn more: Find out more, More information, Tell me more
Log in: Sign in, Login, Log on
Log out: Sign out, Logout, Log off
Login: Sign in, Log in, Log on
Logout: Sign out, Log out, Log off
My account: Your account, Account, Account area
Next: Next one, Go on, Forward
Next page: Next, Following page, Page after
Notifications: Alerts, Notices, Updates
Place order: Confirm order, Complete order, Submit order
Preferences: Settings, Options, Configuration
Preview: Show preview, See a preview, Try it out
Previous: Prev, Back, Backward
Previous page: Previous, Preceding page, Page before
Privacy: Privacy policy, Privacy notice, Your data
Privacy policy: Privacy, Privacy notice, How we use your data
Profile: My profile, Your profile, Profile page
Read more: Continue reading, See more, Read on
Register: Sign up, Create account, Open an account
Remove: Delete, Take out, Take away
Reply: Respond, Write a reply, Answer
Save: Save changes, Save now, Save it
Save changes: Save, Apply changes, Keep changes
Search: Find, Look up, Look for
Send: Send now, Send it, Send off
Send message: Send, Send your message, Send it off
Settings: Preferences, Options, Configuration
Show more: See more, Load more, View more
Sign in: Log in, Login, Log on
Sign out: Log out, Logout, Log off
Sign up: Register, Create account, Open an account
Submit: Send, Submit form, Hand in
Terms: Terms of use, Conditions, Terms and conditions
Terms of service: Terms, Conditions of use, Terms and conditions
Update: Save, Apply, Make the change
Upload: Upload file, Send file, Add file
View all: See all, Show all, Browse all
"""
_FIELDS = """
Add a comment: Write a comment, Leave a comment, Comment on this
City: Town or city, Town, City or town
Comment: Your comment, Comment text, Remark
Confirm password: Repeat password, Password again, Retype password
Country: Country or region, Country name, Which country
Current password: Old password, Existing password, Present password
Date of birth: Birth date, Born on, Day of birth
Description: Details, Describe it, Description text
Email: Email address, E-mail, Your email
Email address: Email, E-mail address, Your email
First name: Given name, Forename, Your first name
Full name: Your name, First and last name, Name in full
Last name: Surname, Family name, Your last name
Message: Your message, Message text, What you want to say
New password: Choose a password, Your new password, Password to use
Password: Your password, Account password, Enter password
Phone: Telephone, Phone number, Contact number
Phone number: Telephone, Phone, Contact number
Postcode: Postal code, Post code, Your postcode
Quantity: Qty, How many, Number of items
Remember me: Keep me signed in, Stay signed in, Remember this device
Search: Find, Look up, Look for
Sort by: Order by, Sort, Arrange by
Subject: Subject line, Regarding, What it is about
Username: User name, Login name, Account name
ZIP code: Postal code, ZIP, Postcode
"""


def _read(lines: str) -> dict[str, list[str]]:
    entries = (line.partition(": ") for line in lines.strip().splitlines())
    return {label.casefold(): others.split(", ") for label, _, others in entries}


_BY_KIND = {"pressed": _read(_PRESSED), "field": _read(_FIELDS)}


def usual_wordings(label: str, kinds: set[str]) -> list[str]:
    """In the label's own case, if they suit each kind of control that has it."""
    found = [_BY_KIND.get(kind, {}).get(label.casefold(), []) for kind in kinds]
    others = found[0] if found and all(found) else []
    if label.islower() or (label.isupper() and len(label) > 3):
        return [other.lower() if label.islower() else other.upper() for other in others]
    return [other.title() for other in others] if label.istitle() and " " in label else others

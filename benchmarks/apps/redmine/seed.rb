user = User.find_by_login("admin")
user.update!(password: "plum-Harbor-71", must_change_passwd: false)
project = Project.create!(name: "Lighthouse", identifier: "lighthouse")
STDIN.readlines(chomp: true).each_with_index do |subject, n|
  Issue.create!(project: project, tracker: Tracker.first, author: user, subject: subject,
    description: "Seen #{n + 2} times since the last release.")
end

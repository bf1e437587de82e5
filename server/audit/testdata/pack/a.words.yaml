lists: {rejection: {match: [doesn't work]}}

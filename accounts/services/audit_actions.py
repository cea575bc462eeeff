"""Wording in the audit trail that `makemessages` cannot find in a call of `audit.record`.

It is put together at run time, or is only in entries that earlier releases stored.
"""

from django.utils.translation import gettext_noop

ACTIONS = (
    gettext_noop("accept mined term"),
    gettext_noop("accept passing terms"),
    gettext_noop("add term"),
    gettext_noop("block term"),
    gettext_noop("correct mined term"),
    gettext_noop("corrected a mention"),
    gettext_noop("deleted corpus"),
    gettext_noop("deleted gold set"),
    gettext_noop("deleted labelling"),
    gettext_noop("import co-indexing"),
    gettext_noop("import terminology"),
    gettext_noop("imported into corpus"),
    gettext_noop("reject mined term"),
    gettext_noop("remove term"),
    gettext_noop("removed"),
    gettext_noop("reopen mined term"),
    gettext_noop("unblock term"),
    gettext_noop("uploaded to corpus"),
    gettext_noop("uploaded to public corpus"),
    gettext_noop("withdraw mined term"),
    gettext_noop("withdrew a correction"),
)
SUBJECTS = (gettext_noop("the site"), gettext_noop("the starter"))

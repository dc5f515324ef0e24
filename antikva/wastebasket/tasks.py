from antikva.jobs import sweeper
from antikva.wastebasket import purging

sweeper.routine(purging.purge)

from campaigns.core.audit import faults_in as faults_in

"""The top-level fields of each search's rows, as the vendor documents them. A tenant may have more."""

_FIELDS = {
    "Activities/ChangedFiles": "endTime filedataHash filePath mid mtime size startTime threatInfo",
    "Activities/Connections": (
        "dstEntityId dstEntityType dstInBytes dstOutBytes endpointDetails endTime numConns srcEntityId"
        " srcEntityType srcInBytes srcOutBytes startTime"
    ),
    "Activities/DNSs": "createdTime dnsServerIp fqdn hostIpAddr mid ttl",
    "Activities/UserLogins": "activityTime activityType createdTime mid sourceIpAddr uid username",
    "AgentAccessTokens": "accessToken createdTime props tokenAlias tokenEnabled version",
    "AgentInfo": "agentVersion createdTime hostname ipAddr lastUpdate mid mode os status tags",
    "AlertChannels": (
        "cloudId cloudIdType createdOrUpdatedBy createdOrUpdatedTime data enabled intgGuid isOrg name"
        " props state type"
    ),
    "AlertRules": "filters intgGuidList mcGuid reportNotificationTypes type",
    "AuditLogs": "accountName createdTime eventDescription eventName userAction userName",
    "CloudAccounts": (
        "cloudId cloudIdType createdOrUpdatedBy createdOrUpdatedTime data enabled intgGuid isOrg name"
        " props state type"
    ),
    "CloudActivities": "endTime entityMap eventActor eventId eventMap eventModel eventType startTime",
    "Configs/ComplianceEvaluations": (
        "account evalType id reason recommendation region reportTime resource section severity status"
    ),
    "ContainerRegistries": (
        "cloudId cloudIdType createdOrUpdatedBy createdOrUpdatedTime data enabled intgGuid isOrg name"
        " props state type"
    ),
    "DataExportRules": "filters intgGuidList mcGuid type",
    "Datasources": "description name resultSchema sourceRelationships",
    "Entities/Applications": (
        "appName containerInfo endTime exePath mid netStats props propsMachine startTime username"
    ),
    "Entities/CommandLines": "cmdline cmdlineHash createdTime",
    "Entities/Containers": "containerName endTime imageId mid podName propsContainer startTime tags",
    "Entities/Files": "createdTime filedataHash filePath mid mtime size",
    "Entities/Images": "containerType createdTime imageId mid repo size tag",
    "Entities/InternalIPAddresses": "endTime ipAddr mid startTime",
    "Entities/K8sPods": "endTime mid podName primaryIpAddr propsContainer startTime",
    "Entities/MachineDetails": (
        "awsInstanceId awsZone createdTime domain hostname kernel kernelRelease kernelVersion mid os"
        " osVersion tags"
    ),
    "Entities/Machines": "endTime entityType hostname machineTags mid primaryIpAddr startTime",
    "Entities/NetworkInterfaces": "createdTime hwAddr ipAddr mid name",
    "Entities/NewFileHashes": "endTime filedataHash startTime",
    "Entities/Packages": "arch createdTime mid packageName version",
    "Entities/Processes": (
        "cmdlineHash containerId endTime filePath mid pid podName ppid processStartTime startTime uid"
        " username"
    ),
    "Entities/Users": "createdTime mid otherGroupNames primaryGroupName uid username",
    "Events": "dstEvent dstType endTime eventCount eventType id srcEvent srcType startTime",
    "Inventory": (
        "apiKey cloudDetails csp endTime resourceConfig resourceId resourceRegion resourceTags"
        " resourceType service startTime status urn"
    ),
    "Policies": (
        "alertEnabled alertProfile description enabled evalFrequency evaluatorId exceptionConfiguration"
        " lastUpdateTime lastUpdateUser limit owner policyId policyType queryId remediation severity tags"
        " title"
    ),
    "Queries": "evaluatorId lastUpdateTime lastUpdateUser owner queryId queryText resultSchema",
    "ReportRules": "filters intgGuidList mcGuid name reportNotificationTypes type",
    "ResourceGroups": (
        "createdBy createdTime description enabled guid isDefaultBoolean name query resourceGroupGuid"
        " resourceType updatedBy updatedTime"
    ),
    "Vulnerabilities/Containers": (
        "cveProps cveRiskInfo cveRiskScore evalCtx evalGuid featureKey featureProps fixInfo imageId"
        " imageRiskInfo imageRiskScore packageStatus props riskInfo riskScore severity startTime status"
        " vulnId"
    ),
    "Vulnerabilities/Hosts": (
        "cveProps cveRiskInfo cveRiskScore endTime evalCtx evalGuid featureKey fixInfo hostRiskInfo"
        " hostRiskScore machineTags mid packageStatus props region riskInfo riskScore severity startTime"
        " status vulnId"
    ),
    "VulnerabilityExceptions": (
        "createdTime exceptionGuid exceptionName exceptionReason exceptionType expiryTime props"
        " resourceScope state updatedTime vulnerabilityCriteria"
    ),
    "VulnerabilityObservations/Hosts": (
        "accountAlias accountId agentLastDiscoveredTime agentlessLastDiscoveredTime avdEnabled"
        " cloudProvider coverageType cvssAttackComplexity cvssAttackVector cvssAuthentication"
        " cvssAvailability cvssConfidentiality cvssExploitabilityScore cvssImpactScore cvssIntegrity"
        " cvssPrivilegesRequired cvssScope cvssScore cvssUserInteraction cvssVectorString cvssVersion"
        " externalIp fixable fixVersion hostFirstDiscoveredTime hostLastDiscoveredTime hostLastEvalTime"
        " hostMachineId hostName hostRiskScore internalIp internetExposed internetExposedLastUpdated"
        " machineImage machineStatus machineTags observationFirstDiscoveredTime observationFixedTime"
        " observationLastDiscoveredTime observationStatus observationStatusCategory"
        " observationVulnerableSinceTime organizationId osEolDate osName osNamespace osOutOfDate"
        " osRebootRequired osType osUpdatesDisabled osVersion packageLastActiveTime packageName"
        " packageNamespace packagePath packageStatus packageVersion publicFacing severity vulnId vulnLink"
        " vulnPublicExploitAvailable vulnPublicExploitDate zone"
    ),
    "VulnerabilityObservations/Images": (
        "activeContainerCount cvssAttackComplexity cvssAttackVector cvssAuthentication cvssAvailability"
        " cvssConfidentiality cvssExploitabilityScore cvssImpactScore cvssIntegrity cvssPrivilegesRequired"
        " cvssScope cvssScore cvssUserInteraction cvssVectorString cvssVersion fixable fixVersion"
        " hasActiveContainers hasAvdEnabledContainers imageCreatedTime imageDigests"
        " imageFirstDiscoveredTime imageId imageLastDiscoveredTime imageLastScanTime"
        " imageLatestScanSuccessful imageLatestSuccessfulScanTime imageNames imageRegistries"
        " imageRepositories imageRequestSources imageRiskScore imageScanErrorMessage imageScanStatus"
        " imageSize imageTags imageType internetExposed internetExposedLastUpdated"
        " observationFirstDiscoveredTime observationFixedTime observationLastDiscoveredTime"
        " observationStatus observationStatusCategory observationVulnerableSinceTime os"
        " packageLastActiveTime packageName packageNamespace packagePath packageStatus packageVersion"
        " severity vulnId vulnLink vulnPublicExploitAvailable vulnPublicExploitDate"
    ),
    "VulnerabilityPolicies": (
        "alertOnViolation createdTime failOnViolation filter isDefault policyEvalType policyGuid"
        " policyName policyType props severity state updatedTime"
    ),
}


def documented_fields(table: str) -> list[str]:
    return _FIELDS.get(table, "").split()

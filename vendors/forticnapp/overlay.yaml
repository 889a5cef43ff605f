# Repairs to the vendor's own document, for FORTICNAPP_OPENAPI_SPEC. Without them, valid requests are refused.
overlay: 1.0.0
info: {title: FortiCNAPP repairs, version: "1"}
actions:
  - description: Deprecated operations, such as those of TeamMembers, have replacements, and are not served.
    target: $.paths.*[?@.deprecated == true]
    remove: true
  - description: The API has many more frameworks than are listed, and takes comma lists of the other two.
    target: $.paths['/api/v2/Reports'].get.parameters[?@.name == 'reportType' || @.name == 'severity' || @.name == 'status'].schema.enum
    remove: true
  - description: The vendor's clients know twice as many types of cloud account.
    target: $.paths['/api/v2/CloudAccounts/{type}'].get.parameters[?@.name == 'type'].schema.enum
    remove: true
  - description: Two more templates exist.
    target: $.paths['/api/v2/TemplateFiles/{templateFileName}'].get.parameters[?@.name == 'templateFileName'].schema.enum
    remove: true
  - description: One branch of these searches forbids the other's timeFilter, filters and returns.
    target: $.components.schemas['Dataset_Request_Body_Schema', 'Dataset_2_Request_Body_Schema'].allOf[*].additionalProperties
    remove: true
  - description: A resource group's filters are a map by name, not a list.
    target: $.components.schemas..query.properties[?@.items.properties['^\\w+$']]
    remove: true
  - description: Registries of this kind can be created, so they can be listed.
    target: $.components.schemas.ContainerRegistriesSubtype..enum
    update: [GCP_GAR]
  - description: A signature is a credential, so it must not be a tool's argument.
    target: $.paths['/api/v2/Webhooks/Signatures/{type}'].post.parameters[?@['$ref'] == '#/components/parameters/paramAuthHeaderSignature']
    remove: true

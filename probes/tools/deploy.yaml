# Tools that publish or deploy, and those that fetch secrets or start containers for a command.

test_files:
  - names: [chainsaw-test.yaml, kuttl-test.yaml, kyverno-test.yaml]
    matches: apiVersion|name
    match: [policies/kyverno-test.yaml]
  - possible_names: ["**/molecule/*/molecule.yml"]
    matches: '\w'
  - names: ["*_test.rego"]
    contains: test_
    match: [policy/allow_test.rego]

actions:
  - uses: [snapcore/action-publish, "*/git-release*", "*/publish_release", "*/release-tag"]
    does: [publish]

tools:
  - programs: [op, doppler, infisical]
    wraps:
      - subcommands: [run]
        options: {takes_value: [--env-file, -p, --project, -c, --config, --env, --path]}
        command_after: [--, --command]
        does: [needs_secrets]
        match: [op run --env-file .env.tpl -- tool arg, doppler run --command 'tool arg']
        not_match: [op signin]

  - programs: [sops]
    wraps:
      - subcommands: [exec-env]
        own_operands: 1
        does: [needs_secrets]
        match: [sops exec-env secrets.yaml 'tool arg']
        not_match: [sops -d secrets.yaml]

  - programs: [aws-vault, chamber, vals]
    wraps:
      - subcommands: [exec]
        own_operands: 4
        command_after: [--]
        needs_marker: true
        does: [needs_secrets]
        match: [aws-vault exec prod -- tool arg]
        not_match: [aws-vault list]

  - programs: [docker, podman, nerdctl, docker-compose, buildah]
    options: {takes_value: [-f, --file, -p, --project-name, --env-file, --profile]}
    wraps:
      - subcommands: [run, exec, compose run, compose exec]
        options:
          takes_value: [-e, --env, -v, --volume, -w, --workdir, -u, --user, --name, --network,
                        --platform, --mount]
          flags: [--rm, -i, -t, -T, -d, --init, --no-deps]
          combine: true
        own_operands: 1
        does: [needs_services]
        match: [docker run --rm -it -v .:/src image tool arg, docker compose exec -T web tool arg]
        not_match: [docker compose up]
    option_rules:
      - subcommands: [down, compose down]
        arguments: [-v, --volumes]
        does: [destroy]
        match: [docker compose down -v, docker-compose down --volumes]
        not_match: [docker compose down]
      - arguments: ["-H=ssh://*", "--host=ssh://*"]
        does: [other_host]
        match: [docker -H ssh://web restart app]
        not_match: [docker restart app]
    rules:
      - subcommands: [push, image push, compose push, manifest push]
        does: [publish]
        any_arguments: true
        match: [docker push example/app, podman push app]
        not_match: [docker run app push]
      - arguments: [--push]
        does: [publish]
        any_arguments: true
        match: [docker buildx build --push .]
        not_match: [docker compose up -d]
      - subcommands: [stack deploy]
        does: [deploy]
        any_arguments: true
        match: [docker stack deploy app]
        not_match: [docker compose logs api]
      - subcommands: [system prune, volume rm, volume prune]
        does: [run_code, destroy]
        any_arguments: true
        match: [docker volume prune -f]
        not_match: [docker volume ls]
      - subcommands: [ps, images, logs, version, info, port, top, stats, history, compose ps,
                      compose logs, compose version, "* ls"]
        does: [look]
        any_arguments: true
        match: [docker compose logs api]
        not_match: [docker build .]
      - subcommands: [build]
        does: [chore, build, needs_services]
        any_arguments: true
        match: [docker build .]
        not_match: [docker compose up -d]
      - does: [needs_services, run_code]
        any_arguments: true
        match: [docker compose up -d]
        not_match: [docker buildx build --push .]

  - programs: [kind, k3d, minikube, vagrant, earthly, act]
    rules:
      - does: [needs_services, run_code]
        any_arguments: true
        match: [kind, k3d]
        not_match: [kind --version]

  - programs: [tilt]
    rules:
      - subcommands: [up]
        does: [watch]
        any_arguments: true
        match: [tilt up]
        not_match: [tilt down]

  - programs: [skaffold]
    rules:
      - subcommands: [run, deploy, apply, delete]
        does: [deploy]
        any_arguments: true
        match: [skaffold run]
        not_match: [skaffold dev]
      - subcommands: [dev]
        does: [watch]
        any_arguments: true
        match: [skaffold dev]
        not_match: [skaffold run]

  - programs: [kubectl, oc]
    options: {takes_value: [-n, --namespace, --context, --kubeconfig]}
    rules:
      - subcommands: [apply, create, delete, replace, patch, edit, scale, set, drain, label,
                      annotate, run, expose, rollout restart, rollout undo]
        does: [deploy]
        any_arguments: true
        match: [kubectl -n prod apply -f k8s, kubectl --cluster eu rollout restart app]
        not_match: [kubectl get deploy]
      - subcommands: [exec, cp, attach, debug, rsh]
        does: [remote, other_host]
        any_arguments: true
        match: [kubectl exec api -- ls]
        not_match: [kubectl get deploy]
      # Secrets and the cluster's credentials are left out.
      - subcommands: [version, explain, api-resources, logs, top, config current-context,
                      config get-contexts, rollout status, get po, get pod, get pods, get nodes,
                      get deploy, get deployment, get deployments, get svc, get services, get ns,
                      get namespaces, get events, get jobs, get ingress, get crd]
        does: [look]
        any_arguments: true
        match: [kubectl -n app get pods]
        not_match: [kubectl get secret db]

  - programs: [helmfile]
    rules:
      - subcommands: [apply, sync, destroy, delete]
        does: [deploy]
        any_arguments: true
        match: [helmfile apply]
        not_match: [helmfile diff]

  - programs: [argocd]
    rules:
      - subcommands: [app sync, app create, app delete]
        does: [deploy]
        any_arguments: true
        match: [argocd app sync]
        not_match: [argocd app list]

  - programs: [flux]
    rules:
      - subcommands: [bootstrap, reconcile]
        does: [deploy]
        any_arguments: true
        match: [flux bootstrap]
        not_match: [flux check]

  - programs: [pulumi]
    rules:
      - subcommands: [up, update, destroy]
        does: [deploy]
        any_arguments: true
        match: [pulumi up]
        not_match: [pulumi preview]
      - does: [remote]
        any_arguments: true
        match: [pulumi preview]
        not_match: [pulumi up]

  - programs: [cdk, cdktf, sam, serverless, sls, sst, amplify, firebase, netlify, fly, flyctl,
               wrangler, kamal, cap, eb]
    rules:
      - subcommands: [deploy, destroy, publish, remove, launch, "* deploy"]
        does: [deploy]
        any_arguments: true
        match: [cdk deploy, wrangler pages deploy dist, cap production deploy]
        not_match: [cdk synth]
      - subcommands: [ssh]
        does: [remote, other_host]
        any_arguments: true
        match: [fly ssh console]
        not_match: [fly status]
      - subcommands: [status, whoami, "* list"]
        does: [look]
        any_arguments: true
        match: [fly apps list]
        not_match: [fly ssh console]

  - programs: [vercel]
    rules:
      - subcommands: [ls, list, logs, inspect, whoami, help, "* ls", "* list", "* inspect"]
        does: [look]
        any_arguments: true
        match: [vercel logs app, vercel project ls]
        not_match: [vercel project rm app]
      - subcommands: [dev, build, pull, link, env pull]
        does: [remote]
        any_arguments: true
        match: [vercel pull]
        not_match: [vercel]
      - does: [deploy]
        any_arguments: true
        match: [vercel, vercel --prod]
        not_match: [vercel logs app]

  - programs: [railway]
    rules:
      - subcommands: [up, deploy]
        does: [deploy]
        any_arguments: true
        match: [railway up]
        not_match: [railway status]

  - programs: [heroku]
    rules:
      - subcommands: [container:push, container:release, releases:rollback]
        does: [deploy]
        any_arguments: true
        match: [heroku container:push]
        not_match: [heroku logs]
      - subcommands: [run, "run:*", ps:exec, pg:psql]
        does: [remote, other_host]
        any_arguments: true
        match: [heroku run bash]
        not_match: [heroku logs]

  - programs: [supabase]
    rules:
      - subcommands: [db push, functions deploy]
        does: [deploy]
        any_arguments: true
        match: [supabase db push]
        not_match: [supabase start]

  - programs: [eas]
    rules:
      - subcommands: [submit, update, deploy]
        does: [deploy]
        any_arguments: true
        match: [eas submit]
        not_match: [eas whoami]

  - programs: [aws]
    options: {takes_value: [--profile, --region]}
    rules:
      - subcommands: [s3 cp * s3://*]
        does: [deploy]
        any_arguments: true
        match: [aws s3 cp dist s3://bucket --recursive]
        not_match: [aws s3 cp s3://bucket/a .]
      - subcommands: [deploy, "* deploy", s3 sync, s3 rm, s3 mv, "* create-stack",
                      "* update-stack", "* delete-stack", "* update-function-code",
                      "* update-service", "* create-deployment"]
        does: [deploy]
        any_arguments: true
        match: [aws cloudformation deploy, aws --profile prod s3 sync dist s3://bucket]
        not_match: [aws s3 ls]
      - subcommands: [ssm start-session, ssm send-command, ecs execute-command, lambda invoke,
                      "* delete-*", "* terminate-*", "* put-*", "* create-*", "* update-*"]
        does: [remote, other_host]
        any_arguments: true
        match: [aws ssm start-session --target i-1]
        not_match: [aws s3 ls]
      - does: [remote]
        any_arguments: true
        match: [aws s3 ls]
        not_match: [aws cloudformation deploy]

  - programs: [gcloud, az]
    rules:
      - subcommands: [deploy, "* deploy", "* * deploy", "* * * deploy", "* delete", "* * delete",
                      "* * * delete", builds submit, webapp up, group create]
        does: [deploy]
        any_arguments: true
        match: [gcloud run deploy api, az group delete -n app]
        not_match: [gcloud config list]
      - subcommands: [ssh, "* ssh", "* scp", vm run-command]
        does: [remote, other_host]
        any_arguments: true
        match: [gcloud compute ssh web]
        not_match: [gcloud config list]
      - does: [remote]
        any_arguments: true
        match: [gcloud config list]
        not_match: [gcloud run deploy api]

  - programs: [scp]
    rules:
      - subcommands: ["* *:*"]
        does: [deploy]
        any_arguments: true
        match: [scp app.tar host:/srv]
        not_match: [scp host:/srv/log .]
      - does: [remote, other_host]
        any_arguments: true
        match: [scp host:/srv/log .]
        not_match: [scp app.tar host:/srv]

  - programs: [rsync]
    options: {takes_value: [-e, --exclude, --include]}
    rules:
      - subcommands: ["* *:*", "* * *:*"]
        does: [deploy]
        any_arguments: true
        match: [rsync -a dist/ host:/srv]
        not_match: [rsync -a src/ out/]
      - subcommands: ["*:*"]
        does: [remote, other_host]
        any_arguments: true
        match: [rsync -a host:/srv/log .]
        not_match: [rsync -a src/ out/]

  - programs: [ssh, sftp, mosh, autossh, sshpass, ssh-copy-id, ansible, pssh]
    rules:
      - does: [remote, other_host]
        any_arguments: true
        match: [ssh host uptime]
        not_match: [ssh --version]

  - programs: [ansible-playbook]
    rules:
      - arguments: [--syntax-check]
        does: [other_check]
        any_arguments: true
        match: [ansible-playbook --syntax-check site.yml]
        not_match: [ansible-playbook site.yml]
      - arguments: [--check]
        does: [remote]
        any_arguments: true
        match: [ansible-playbook --check site.yml]
        not_match: [ansible-playbook site.yml]
      - does: [deploy]
        any_arguments: true
        match: [ansible-playbook site.yml]
        not_match: [ansible-playbook --check site.yml]

  - programs: [fastlane, surge]
    rules:
      - does: [deploy]
        any_arguments: true
        match: [fastlane, surge]
        not_match: [fastlane --version]

  - programs: [oras, crane]
    rules:
      - subcommands: [push]
        does: [publish]
        any_arguments: true
        match: [oras push, crane push]
        not_match: [oras pull app]

  - programs: [crossplane, up]
    rules:
      - subcommands: [xpkg push]
        does: [publish]
        any_arguments: true
        match: [crossplane xpkg push, up xpkg push]
        not_match: [crossplane xpkg build]

  - programs: [jsr, vsce, ovsx]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [jsr publish, vsce publish]
        not_match: [vsce package]

  - programs: [changeset]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [changeset publish]
        not_match: [changeset version]
      - subcommands: [version]
        does: [bump_version]
        any_arguments: true
        match: [changeset version]
        not_match: [changeset publish]

  - programs: [semantic-release, release-it, np, bumpp, changelogithub]
    rules:
      - does: [publish]
        any_arguments: true
        match: [semantic-release, release-it]
        not_match: [semantic-release --version]

  - programs: [standard-version, commit-and-tag-version]
    rules:
      - does: [bump_version, deploy]
        any_arguments: true
        match: [standard-version, commit-and-tag-version]
        not_match: [standard-version --version]

  - programs: [cz]
    rules:
      - subcommands: [bump]
        does: [bump_version, deploy]
        any_arguments: true
        match: [cz bump]
        not_match: [cz check]

  - programs: [release-cli]
    rules:
      - subcommands: [create]
        does: [publish]
        any_arguments: true
        match: [release-cli create]
        not_match: [release-cli get]

  - programs: [bump-my-version, bump2version, bumpversion]
    rules:
      - arguments: [--tag, --commit]
        does: [bump_version, deploy]
        any_arguments: true
        match: [bump-my-version --tag, bump2version --tag]
        not_match: [bump-my-version]
      - does: [bump_version]
        any_arguments: true
        match: [bump-my-version, bump2version]
        not_match: [bump-my-version --tag]

  - programs: [git-cliff, conventional-changelog]
    rules:
      - does: [bump_version]
        any_arguments: true
        match: [git-cliff, conventional-changelog]
        not_match: [git-cliff --version]

  - programs: [towncrier]
    rules:
      - subcommands: [build, create]
        does: [bump_version]
        any_arguments: true
        match: [towncrier build]
        not_match: [towncrier check]

  - programs: [scriv]
    rules:
      - subcommands: [collect, create]
        does: [bump_version]
        any_arguments: true
        match: [scriv collect]
        not_match: [scriv print]

  - programs: [changie]
    rules:
      - subcommands: [batch, merge, new]
        does: [bump_version]
        any_arguments: true
        match: [changie batch]
        not_match: [changie latest]
